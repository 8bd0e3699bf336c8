import { randomUUID } from 'node:crypto';
import { parsePolicy } from '../../policy/parse-policy.ts';
import type { Policy } from '../../policy/policy.ts';
import {
  AGENT_ROUTES,
  FOLLOW_EVERY_MS,
  FOLLOW_TIMEOUT_MS,
  type FollowerReport,
  MAX_OTHER_AGENTS,
  MAX_PROBLEM_LENGTH,
  type OrderedText,
  type Orders,
  ordersAnswerSchema,
} from '../../policy/protocol.ts';
import { within } from '../../support/timers.ts';
import { warnOnce } from '../../warn.ts';
import type { CollectorClient, CollectorRequest } from '../collector-client.ts';
import { haltFor, NO_POLICY } from '../halts.ts';
import type { Rules, Setup } from '../setup.ts';
import { SavedCopy } from './saved-copy.ts';

/** No answer or failure for this long means that timers did not run, as in a function that was frozen between requests. */
const STALE_MS = FOLLOW_EVERY_MS + FOLLOW_TIMEOUT_MS + 500;
const LEAVING_TIMEOUT_MS = 500;
const MAX_NAME_CHARS = 200;

const textOf = (policy: Policy | undefined): OrderedText | null =>
  policy ? { version: policy.version, source: policy.source } : null;

/** Keeps a guard on the policy and the pauses that the collector holds for its agent and environment. */
export class Follower {
  readonly #options: Setup['options'];
  readonly #client: CollectorClient;
  readonly #adopt: (rules: Rules) => Promise<void>;
  readonly #copy: SavedCopy;
  readonly #id = randomUUID();
  readonly #otherAgents = new Set<string>();
  readonly #stopSendingAtExit: () => void;
  #policy: Policy | undefined;
  #trial: Policy | undefined;
  #pauses: string[] = [];
  #isHeard = false;
  #tag: string | null = null;
  #problem: string | undefined;
  #asking: Promise<void> | undefined;
  #askedAtMs = 0;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(options: Setup['options'], client: CollectorClient, adopt: (rules: Rules) => Promise<void>) {
    this.#options = options;
    this.#client = client;
    this.#adopt = adopt;
    this.#copy = new SavedCopy(options);
    this.#stopSendingAtExit = client.sendAtExit(undefined, () =>
      this.#isHeard ? [this.#report({ isLeaving: true })] : [],
    );
  }

  /** Resolves once rules have been adopted: the collector's, or the saved copy's, or those that refuse everything. */
  async start(): Promise<void> {
    await this.#take((await this.#copy.read()) ?? { tag: '', policy: null, trial: null, pauses: [] });
    await this.#ask();
    if (this.#policy) return;
    const { agent, environment } = this.#options;
    const flags = `--agent ${agent}${environment ? ` --environment ${environment}` : ''}`;
    const isUnpublished = this.#isHeard && this.#problem === undefined;
    const remedy = isUnpublished
      ? `The collector holds none. Publish one: navlog policy publish FILE ${flags}`
      : 'The cause is above.';
    warnOnce(`no policy ${flags}`, `This process has no managed policy, so every call is refused. ${remedy}`);
  }

  /** So that the collector knows which pauses concern this process. */
  noteAgent(name: string | undefined): void {
    if (typeof name !== 'string' || name === this.#options.agent || name.length > MAX_NAME_CHARS) return;
    if (this.#otherAgents.size < MAX_OTHER_AGENTS) this.#otherAgents.add(name);
  }

  /** A promise only when what it has may be out of date. It never rejects. */
  catchUp(): Promise<void> | undefined {
    if (this.#isClosed || Date.now() - this.#askedAtMs <= STALE_MS) return undefined;
    // A request from before the freeze tells nothing of now.
    return this.#ask().then(() => this.catchUp());
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#stopSendingAtExit();
    clearTimeout(this.#timer);
    // The copy may be half written, and a report that arrives after this one would undo it.
    await within(LEAVING_TIMEOUT_MS, Promise.resolve(this.#asking), () => {});
    await this.#send({ isLeaving: true }, LEAVING_TIMEOUT_MS).catch(() => {});
  }

  #ask(): Promise<void> {
    this.#asking ??= this.#exchange();
    return this.#asking;
  }

  async #exchange(): Promise<void> {
    clearTimeout(this.#timer);
    const startMs = Date.now();
    let pauseMs = FOLLOW_EVERY_MS;
    try {
      const { orders } = await this.#send({}, FOLLOW_TIMEOUT_MS);
      this.#isHeard = true;
      if (orders && !this.#isClosed) {
        await this.#take(orders);
        await this.#save(orders);
        this.#tag = orders.tag;
        // So that the collector shows what it has now.
        pauseMs = 0;
      }
    } catch (error) {
      this.#isHeard = false;
      const { message } = error as Error;
      const hint = /40[13]$/.test(message) ? ' Give it an ingest token for this agent and environment.' : '';
      warnOnce(`following: ${message}`, `Changes to the managed policy do not arrive for now: ${message}.${hint}`);
    }
    // A request that a freeze drew out ended, for this purpose, when it would have timed out.
    this.#askedAtMs = Math.min(Date.now(), startMs + FOLLOW_TIMEOUT_MS);
    this.#asking = undefined;
    const leftMs = Math.min(pauseMs, Math.max(0, startMs + pauseMs - Date.now()));
    if (!this.#isClosed) this.#timer = setTimeout(() => this.#ask(), leftMs).unref();
  }

  #send(more: Partial<FollowerReport>, timeoutMs: number): Promise<{ orders: Orders | null }> {
    return this.#client.send({ ...this.#report(more), timeoutMs }, ordersAnswerSchema);
  }

  #report(more: Partial<FollowerReport>): CollectorRequest {
    const { kind, agent, environment = null } = this.#options;
    const body: FollowerReport = {
      followerId: this.#id,
      kind,
      agent,
      environment,
      tag: this.#tag,
      version: this.#policy?.version ?? null,
      trialVersion: this.#trial?.version ?? null,
      pauses: this.#pauses,
      otherAgents: [...this.#otherAgents],
      problem: this.#problem?.slice(0, MAX_PROBLEM_LENGTH) ?? null,
      ...more,
    };
    return { method: 'POST', path: AGENT_ROUTES.followPolicy, body };
  }

  /** Pauses hold even when the policy that came with them cannot be read. */
  #take({ policy, trial, pauses }: Orders): Promise<void> {
    this.#problem = undefined;
    this.#pauses = pauses.map(({ id }) => id);
    this.#policy = this.#read(policy) ?? this.#policy;
    this.#trial = this.#read(trial);
    const halts = [...pauses.map(haltFor), ...(this.#policy ? [] : [NO_POLICY])];
    return this.#adopt({ policy: this.#policy, trial: this.#trial, halts });
  }

  #read(text: OrderedText | null): Policy | undefined {
    if (!text) return undefined;
    const { version, source } = text;
    const known = [this.#policy, this.#trial].find((each) => each?.version === version && each.source === source);
    const functions = Object.keys(this.#options.functions ?? {});
    try {
      return known ?? { ...parsePolicy(source, { fileName: version, functions }), version };
    } catch (error) {
      this.#problem ??= (error as Error).message;
      // The cause may quote a rule, so it goes only to the collector, which redacts it.
      warnOnce(`policy ${version}`, `Version ${version} of the policy was not taken up. The Policies page says why.`);
      return undefined;
    }
  }

  async #save(orders: Orders): Promise<void> {
    if (!this.#policy) return;
    await this.#copy.write({ ...orders, policy: textOf(this.#policy), trial: textOf(this.#trial) }).catch((error) => {
      const problem = `The policy's copy could not be saved (${error.code}), so a start during an outage would refuse every call. Set NAVLOG_POLICY_CACHE to a folder that lasts`;
      this.#problem ??= problem;
      warnOnce('policy copy', `${problem}.`);
    });
  }
}
