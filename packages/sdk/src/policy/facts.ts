import type { Risk } from '../conventions.ts';
import type { Origins } from '../origins/origins.ts';
import type { OriginKind } from '../origins/source.ts';
import type { Per } from './limits/limit-schema.ts';

/** What an application function gave, under the call as the condition writes it. */
export type FunctionResult = { call: string; result: unknown } | { call: string; error: string };

/** What a part of a condition that reads the history gave, under that part as the condition writes it. */
export interface HistoryAnswer {
  call: string;
  /** Where history was missing, a size is the least that it can be, a list has the possible origins, and null is no answer. */
  result: boolean | number | OriginKind | OriginKind[] | null;
}

export interface HistoryRecord {
  answers: HistoryAnswer[];
  /** The policy's `marks`, if an answer depends on them. */
  marks?: string | undefined;
  /** Why some of the session was missing, if it was. */
  gap?: string | undefined;
}

/** How a limit stood when a call was judged. */
export interface LimitUse {
  id: string;
  per: Per;
  /** Null for the whole of a session. */
  windowMs: number | null;
  max: number;
  /** Before this call. */
  used: number;
  amount: number;
}

/** All that the evaluator sees besides the tool and its arguments. It is recorded as `decision.verdict.context`. */
export interface VerdictContext {
  /** ISO 8601. */
  time: string;
  /** `id`, and whatever else the application says of the user. */
  user?: Record<string, unknown> | undefined;
  /** The turn's role, or else the agent's name. */
  role?: string | undefined;
  agent?: string | undefined;
  environment?: string | undefined;
  taskType?: string | undefined;
  /** Whole, as the application gave them, whatever the bounds on a turn's recorded tags. Absent means none. */
  tags?: Record<string, string> | undefined;
  /** The risk that the tool's code declares. */
  risk?: Risk | undefined;
  /** At the input and output stages. */
  text?: string | undefined;
  functions?: FunctionResult[] | undefined;
  /** The built-in functions for which the application has its own. */
  replaced?: string[] | undefined;
  history?: HistoryRecord | undefined;
  /** Whose total a limit per session is. */
  session?: string | undefined;
  limits?: LimitUse[] | undefined;
}

/** An earlier call of the session that ran without an error. */
export interface EarlierCall {
  tool: string;
  args: unknown;
}

/** What came before the thing that is judged. */
export interface History {
  /** The user's text in this turn. Undefined when it is not known. */
  request: string | undefined;
  /** Oldest first. */
  calls: readonly EarlierCall[];
  origins: Pick<Origins, 'trace'>;
  /** Why some of the session is missing from `calls` and `origins`, if it is. It ends "it needs the session's history, and …". */
  gap?: string | undefined;
  /** The same, for what only one of the two lacks. */
  gapIn?: { calls?: string | undefined; origins?: string | undefined };
}

/** One thing to judge. Its values are JSON values, with a bigint for a long whole number. */
export interface Facts {
  stage: 'input' | 'tool' | 'output';
  tool?: string | undefined;
  args?: unknown;
  context: VerdictContext;
  history?: History | undefined;
  /** In a replay: the context was pieced together from the turn, so the user may have had other attributes. */
  partial?: boolean | undefined;
}

/** Deeper values are refused, so that nothing which walks them can overflow the stack. */
export const MAX_DEPTH = 64;

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}
