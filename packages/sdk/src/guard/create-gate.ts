import type { LoadedGate } from '../record/gate/gate.ts';
import { andThen } from '../support/maybe-promise.ts';
import { within } from '../support/timers.ts';
import { SpendLedger } from './budgets/spend-ledger.ts';
import { CollectorClient } from './collector-client.ts';
import type { Guard } from './current-guard.ts';
import { Editions } from './editions.ts';
import { gateChecks } from './gate-checks.ts';
import { loadPolicy } from './load-policy.ts';
import { Follower } from './managed/follower.ts';
import { type GuardOptions, MANAGED } from './options.ts';
import { Outbox } from './outbox.ts';
import { outlinePolicy } from './outline-policy.ts';
import type { GateSettings, Rules } from './setup.ts';

const TRIAL_PATIENCE_MS = 2000;

/** Loads the policy and builds the gate that `init` puts before every call. Rejects for a bad policy. */
export async function createGate(options: GuardOptions & GateSettings): Promise<Guard> {
  if (options.approve && options.onTicket) throw new TypeError('Give approve or onTicket, not both.');
  if (!options.policy) throw new TypeError(`The policy must be the path of a file, an object, or '${MANAGED}'.`);
  const functions = Object.keys(options.functions ?? {});
  const own = options.policy === MANAGED ? undefined : await loadPolicy(options.policy, functions);
  const client = new CollectorClient(options.endpoint, options.token);
  const [outbox, ledger] = [new Outbox(client), new SpendLedger(client)];
  const editions = new Editions({ options, client, outbox });
  const follower = own ? undefined : new Follower(options, client, adopt);
  const { checks, checkToolsUnder } = gateChecks(editions, ledger, follower);
  let loaded: LoadedGate;

  const guard = {
    ...checks,
    loaded: () => andThen(follower?.catchUp(), () => loaded),
    lateVerdicts() {
      const { trying } = editions.latest;
      return trying.size > 0 ? within(TRIAL_PATIENCE_MS, Promise.all(trying), () => []) : undefined;
    },
    async flush() {
      await Promise.all([outbox.flush(), ledger.sync()]);
    },
    async close() {
      outbox.close();
      ledger.close();
      editions.latest.history?.close();
      await follower?.close();
    },
  } as Guard;

  /**
   * A request keeps the outline that it began under, which settled what is held of its reply. Its calls face the
   * latest policy, unless nothing was held, and so nothing can be refused.
   */
  async function adopt(rules: Rules): Promise<void> {
    await editions.adopt(rules);
    const setup = editions.latest;
    const outline = outlinePolicy(setup);
    const { history } = setup;
    Object.assign(guard, outline, {
      witness: history && ((site, sighting) => history.witness(site, sighting)),
    } satisfies Partial<Guard>);
    loaded = outline.stopsCalls ? { ...guard } : { ...guard, checkTools: (calls) => checkToolsUnder(setup, calls) };
  }

  await (follower ? follower.start() : adopt({ policy: own, trial: undefined, halts: [] }));
  return guard;
}
