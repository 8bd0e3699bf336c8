import { byKey } from '../model/dimensions.ts';
import type { Field } from '../model/field-values.ts';
import type { TurnFilter } from '../model/filter.ts';

/** One figure, taken over a group's turns, or over their checks, stakes or calls. */
export interface Measure {
  /**
   * Under a filter on checks, only the checks that meet it are taken. `stakes` are those of them that have money at
   * stake, and have a `currency` besides the fields of a check.
   */
  of: 'turns' | 'checks' | 'stakes' | 'calls';
  /**
   * - `count`: how many there are. `turns`, `sessions`: how many distinct ones hold them.
   * - `lastStartMs`, `lastEndMs`: the latest time of their turns.
   * - `cost`: the sum of the calls' amounts.
   * - `actions`: how many distinct actions the stakes are tries of. `amount`: the sum of those actions, each at its
   *   largest amount, to fifteen digits. It must be `per` currency, or `only` of one.
   * - `percentiles`: by nearest rank, of the response times of turns or calls, or of the checks' waits for a person.
   *   It gives each under its name, and how many were `measured`; or null when none was.
   */
  take:
    | ('count' | 'turns' | 'sessions' | 'lastStartMs' | 'lastEndMs' | 'cost' | 'actions' | 'amount')
    | { percentiles: Record<string, number> };
  /** Takes only those that have one of the values of each field. Null is a value that is not known. */
  only?: Partial<Record<Field, readonly (string | null)[]>>;
  /** Gives a figure for each value of this field that is known and passes `only`. */
  per?: Field;
}

/** Splits turns by a field, by time, or by both, and measures each part. */
export interface Grouping<Measures extends Record<string, Measure> = Record<string, Measure>> {
  kind: 'groups';
  /** Further filters, each of which a turn must meet. */
  where?: TurnFilter[];
  /** Something with several values, such as a turn with tags, is in a group for each. */
  by?: Field;
  /** Ascending times. Slot `n` holds the turns that start from the `n`th to before the next. Other turns are left out. */
  slots?: readonly number[];
  measures: Measures;
  /** Keeps only the leading groups: the highest by these measures, which each give one number, and then by name. */
  top?: { limit: number; by: readonly string[] };
}

type Value<Taken> = Taken extends { take: { percentiles: infer Names } }
  ? Record<keyof Names | 'measured', number> | null
  : number;

export type Measured<Measures> = {
  [Name in keyof Measures]: Measures[Name] extends { per: Field }
    ? Map<string, NonNullable<Value<Measures[Name]>>>
    : Value<Measures[Name]>;
};

/** A part in which no measure took anything has no row. Without `by` the name is null, and without `slots` the slot 0. */
export type GroupRow<Measures> = { name: string | null; slot: number } & Measured<Measures>;

export interface Totals {
  spans: number;
  /** Those that began. */
  sessions: number;
  turns: number;
  inputTokens: number;
  outputTokens: number;
  verdicts: { allow: number; deny: number; escalate: number };
  wouldBlock: number;
}

export function totalsOf(parts: Totals[]): Totals {
  const sum = (read: (part: Totals) => number): number => parts.reduce((total, part) => total + read(part), 0);
  return {
    ...byKey(['spans', 'sessions', 'turns', 'inputTokens', 'outputTokens'], (key) => sum((part) => part[key])),
    verdicts: byKey(['allow', 'deny', 'escalate'], (key) => sum(({ verdicts }) => verdicts[key])),
    wouldBlock: sum(({ wouldBlock }) => wouldBlock),
  };
}

/** Every time zone is a whole number of quarter hours from UTC, so local days and hours are made of whole ones. */
export const QUARTER_MS = 15 * 60_000;

export const quarterOf = (ms: number): number => Math.floor(ms / QUARTER_MS) * QUARTER_MS;

export interface Quarter extends Totals {
  /** Later than the quarter hour's own start when the filter's period begins inside it. */
  startMs: number;
  /** Differs once any of its turns has changed, so that a reader may keep what it worked out. Null promises nothing. */
  version: number | null;
}

/** Asks when each agent, in each environment, took up a main model or a policy version that it had not been using. */
export interface OnsetSearch {
  kind: 'onsets';
  /** For how many turns the agent must have gone without the value. */
  absentTurns: number;
  /** How many turns, from the onset on, are followed. */
  trialTurns: number;
}

export interface Onset {
  /** The model that a turn called most, or the policy version of its last check. */
  field: 'model' | 'policyVersion';
  value: string;
  agent: string | null;
  atMs: number;
  /** Of the agent's turns that have the field: how many came before, how many were followed, and how many of those had the value. */
  before: number;
  followed: number;
  own: number;
}

export type Aggregation = Grouping | OnsetSearch | { kind: 'quarters' } | { kind: 'sessions' };

export type Answer<Asked> =
  Asked extends Grouping<infer Measures>
    ? GroupRow<Measures>[]
    : Asked extends OnsetSearch
      ? Onset[]
      : Asked extends { kind: 'quarters' }
        ? /** Those that hold spans, in time order. Under a filter that is only a period, traces that are no turn count too. */
          Quarter[]
        : /** Those with a turn that meets the filter. Of the `expired` ones, no such turn has content left. */
          { total: number; expired: number };

export type Answers<Asked> = { [Name in keyof Asked]: Answer<Asked[Name]> };

export interface AggregateOptions {
  /** Decides which running turns count as killed. */
  nowMs?: number;
  /** Ends the work when nobody waits for it any longer. */
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

export const TURNS = { turns: { of: 'turns', take: 'count' } } as const;

/** The order of groups that are otherwise equal. */
export const compareNames = (a: string | null, b: string | null): number =>
  Number((a ?? '') > (b ?? '')) - Number((a ?? '') < (b ?? ''));

/** A grouping whose rows are typed by its measures. */
export function groups<const Measures extends Record<string, Measure>>(
  measures: Measures,
  options: Omit<Grouping, 'kind' | 'measures'> = {},
): Grouping<Measures> {
  return { kind: 'groups', measures, ...options };
}
