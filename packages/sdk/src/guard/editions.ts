import { parsePolicy } from '../policy/parse-policy.ts';
import { parseValue } from '../policy/parse-yaml.ts';
import type { Policy, Settings } from '../policy/policy.ts';
import { AGENT_ROUTES, type PolicyRegistration } from '../policy/protocol.ts';
import type { PriceBook } from '../pricing/index.ts';
import { Historian } from './history/historian.ts';
import { MANAGED } from './options.ts';
import type { Rules, Setup } from './setup.ts';

type Lasting = Pick<Setup, 'options' | 'client' | 'outbox'>;

/** The next policy may read any of it, and a session that began before must not look clean. */
const WHOLE_HISTORY = { calls: true, origins: true };

const limitsCost = ({ budgets }: Settings): boolean => Object.values(budgets).some((scope) => scope?.cost);

/** The price list is large, so it is loaded only where it is needed. */
async function loadPrices(options: Setup['options'], needs: Settings[]): Promise<PriceBook | undefined> {
  if (!options.prices && !needs.some(limitsCost)) return undefined;
  const { createPriceBook, pricesSchema } = await import('../pricing/index.ts');
  return createPriceBook(parseValue(options.prices ?? {}, pricesSchema, 'prices'));
}

function historianFor(options: Setup['options'], policy: Policy): Historian | undefined {
  if (options.policy === MANAGED) return new Historian(WHOLE_HISTORY, policy, options.clock);
  const { readsHistory } = policy;
  return Object.values(readsHistory).includes(true) ? new Historian(readsHistory, policy, options.clock) : undefined;
}

/** The setups of one guard, one after another. A file's policy has only one. */
export class Editions {
  readonly #lasting: Lasting & Pick<Setup, 'latest' | 'trying'>;
  #latest: Setup | undefined;

  constructor(lasting: Lasting) {
    this.#lasting = { ...lasting, latest: () => this.latest, trying: new Set() };
  }

  /** Only after the first `adopt`. */
  get latest(): Setup {
    return this.#latest as Setup;
  }

  async adopt({ policy: given, trial: tried, halts }: Rules): Promise<void> {
    const { options, outbox } = this.#lasting;
    const before = this.#latest;
    const policy = given ?? { ...parsePolicy({}), version: '' };
    const settings = policy.settings(options.environment);
    const trial = tried && { policy: tried, settings: tried.settings(options.environment) };
    const prices = before?.prices ?? (await loadPrices(options, trial ? [settings, trial.settings] : [settings]));
    const history = before ? before.history : historianFor(options, policy);
    const findings = [...settings.rules, ...settings.limits, ...halts.map(({ finding }) => finding)];
    history?.follow(
      policy,
      findings.flatMap(({ message }) => message ?? []),
    );
    this.#latest = { ...this.#lasting, policy, settings, trial, halts, prices, history };
    if (!given || given === before?.policy) return;
    const { agent, environment = null, clock } = options;
    const loadedAt = new Date(clock()).toISOString();
    const body: PolicyRegistration = { version: given.version, source: given.source, agent, environment, loadedAt };
    outbox.add('the policy', { method: 'POST', path: AGENT_ROUTES.registerPolicy, body });
  }
}
