import type { Scope } from '../steps/scope.ts';

export interface PlanItem {
  id: string;
  title: string;
  /** The tool that carries the item out. Its calls and verdicts give the item its status. */
  tool?: string | undefined;
  dependsOn?: readonly string[] | undefined;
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
