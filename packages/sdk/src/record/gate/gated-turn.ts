import type { Scope } from '../steps/scope.ts';

export interface PlanItem {
  id: string;
  title: string;
  /** The tool that carries the item out. Its calls and verdicts give the item its status. */
  tool?: string | undefined;
  dependsOn?: readonly string[] | undefined;
}

/** Where something happened. */
export interface Site {
  /** Undefined outside any turn. */
  turn: GatedTurn | undefined;
  /** From the application, never from the model. */
  scope: Scope;
  /** The tool call that it happened inside. */
  within?: Site | undefined;
}

/** What began a turn: `turn()`, a framework's run, or a bare request to a model. The last two only suggest its input. */
export type TurnSource = 'turn' | 'run' | 'request';

/** What a turn has used of its budgets. It holds no text of the turn's. */
export interface TurnUse {
  counts: { tokens: number; model_calls: number; tool_calls: number };
  failures: { model: number; tool: number };
  elapsedMs: number;
  /** By currency. */
  spent: Record<string, number>;
}

/** What a turn's conversation had in another process, whose memory this one does not share. */
export interface TurnPast {
  /** How many results of tools, with those that the turn's first request here brings. */
  results: number;
  /** A model there wrote the turn's input. */
  isDelegated: boolean;
}

/** What a gate may know of a turn, and do to it. */
export interface GatedTurn {
  readonly traceId: string;
  /** The session's id, which is the trace's when none was named. */
  readonly sessionId: string;
  readonly scope: Scope;
  readonly input: string | undefined;
  /** The turn that this one is a sub-agent of, when that is in this process. */
  readonly parent: GatedTurn | undefined;
  /** The outermost turn in this process, which may be this one. */
  readonly root: GatedTurn;
  readonly source: TurnSource;
  /** The tool call that it runs inside. */
  readonly within: Site | undefined;
  /** The loop whose model wrote this turn's input, for a tool that no hook sees. */
  readonly askedBy: GatedTurn | undefined;
  /** What it had used before this process took it up. */
  readonly used: TurnUse | undefined;
  readonly past: TurnPast | undefined;
  /** The latest plan. */
  readonly plan: readonly PlanItem[];
  readonly ended: boolean;
  /** One signal serves a turn and its sub-agents. */
  readonly signal: AbortSignal;
  abort(reason: unknown): void;
  setAttribute(key: string, value: string | number | boolean): void;
  /** Runs work in the turn's context. */
  run<T>(work: () => T): T;
}
