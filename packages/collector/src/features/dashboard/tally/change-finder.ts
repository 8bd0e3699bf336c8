import { INTERVAL_MS } from '../../../model/intervals.ts';
import { PerShape } from '../../../store/sql/aggregate/per-shape.ts';
import type { TurnShape } from '../../../store/sql/aggregate/shapes.ts';
import type { Change } from '../api.ts';

/** A value is new to an agent that has gone this many turns without it. */
const ABSENT_TURNS = 200;
/** It then has this many turns in which to take a third of the work, so that a rare fallback is no change. */
const TRIAL_TURNS = 30;
/** The least evidence, in turns before and turns of its own. Agents mix models, but seldom policies. */
const EVIDENCE = { policyVersion: { before: 1, own: 1 }, model: { before: 20, own: 3 } };
const MAX_CHANGES = 50;
const MAX_AGENTS = 10;

interface Arrival {
  value: string;
  atMs: number;
  ordinal: number;
  turns: number;
}

interface Use {
  usage: Usage;
  value: string;
  lastOrdinal: number;
  arrival: Arrival | null;
}

/** The policy versions, or the models, that one agent used in one environment. */
class Usage {
  readonly kind: Change['kind'];
  readonly agent: string | null;
  readonly #arrivals: Arrival[] = [];
  readonly #values = new Map<string, Use>();
  #turns = 0;

  constructor(kind: Change['kind'], agent: string | null) {
    this.kind = kind;
    this.agent = agent;
  }

  useOf(value: string): Use {
    const use = this.#values.get(value) ?? { usage: this, value, lastOrdinal: -ABSENT_TURNS - 1, arrival: null };
    this.#values.set(value, use);
    return use;
  }

  record(use: Use, atMs: number): void {
    const ordinal = this.#turns++;
    if (ordinal - use.lastOrdinal > ABSENT_TURNS && ordinal >= EVIDENCE[this.kind].before) {
      use.arrival = { value: use.value, atMs, ordinal, turns: 0 };
      this.#arrivals.push(use.arrival);
    }
    if (use.arrival && ordinal - use.arrival.ordinal < TRIAL_TURNS) use.arrival.turns++;
    use.lastOrdinal = ordinal;
  }

  confirmed(): Arrival[] {
    return this.#arrivals.filter(
      ({ ordinal, turns }) =>
        turns >= EVIDENCE[this.kind].own && 3 * turns >= Math.min(TRIAL_TURNS, this.#turns - ordinal),
    );
  }
}

/** Finds when agents moved to another policy version or main model. Give it turns in time order. */
export class ChangeFinder {
  readonly #usages = new Map<string, Usage>();
  readonly #uses = new PerShape((shape: TurnShape) =>
    (['policyVersion', 'model'] as const).flatMap((kind) => {
      const value = shape[kind];
      if (value === null) return [];
      const key = JSON.stringify([kind, shape.agent, shape.environment]);
      const usage = this.#usages.get(key) ?? new Usage(kind, shape.agent);
      this.#usages.set(key, usage);
      return usage.useOf(value);
    }),
  );

  add(shape: TurnShape, startedMs: number): void {
    for (const use of this.#uses.of(shape)) use.usage.record(use, startedMs);
  }

  /** The latest ones, in time order. Agents that make the same move within a day make one change. */
  list(): Change[] {
    const arrivals = [...this.#usages.values()]
      .flatMap((usage) => usage.confirmed().map(({ value, atMs }) => ({ usage, value, atMs })))
      .sort((a, b) => a.atMs - b.atMs);
    const changes: Change[] = [];
    const latest = new Map<string, Change>();
    for (const {
      usage: { kind, agent },
      value,
      atMs,
    } of arrivals) {
      let change = latest.get(`${kind} ${value}`);
      if (!change || atMs - Date.parse(change.at) > INTERVAL_MS.day) {
        change = { kind, value, at: new Date(atMs).toISOString(), agents: [] };
        latest.set(`${kind} ${value}`, change);
        changes.push(change);
      }
      if (agent !== null && change.agents.length < MAX_AGENTS && !change.agents.includes(agent))
        change.agents.push(agent);
    }
    return changes.slice(-MAX_CHANGES);
  }
}
