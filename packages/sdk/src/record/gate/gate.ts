import type { Risk, Stage } from '../../conventions.ts';
import type { Cost, Usage } from '../../messages/messages.ts';
import type { ModelRequest } from '../../messages/model-exchange.ts';
import type { ToolSource } from '../../origins/source.ts';
import type { MaybePromise } from '../../support/maybe-promise.ts';
import type { Stake } from '../../support/read-stake.ts';
import type { Place } from '../steps/place.ts';
import type { Scope } from '../steps/scope.ts';
import type { GatedTurn, Site, TurnUse } from './gated-turn.ts';
import type { Sighting } from './sighting.ts';

/**
 * What the recorder asks before it lets anything happen. The guard implements it.
 *
 * Every method runs in the context of its turn, so `verdict()` and `approval()` land in the right place. A method
 * answers without a promise whenever it can, which keeps a synchronous tool synchronous. To refuse, it throws or
 * rejects with `BlockedError`, whose message is what a model is told. Any other error stops the call too.
 */
export interface Gate {
  /** Rejects for a bad policy. */
  loaded(): MaybePromise<LoadedGate>;
  /** Called first for every turn, sub-agents included. `turn.abort(reason)` fires the turn's signal. */
  startTurn(turn: GatedTurn): void;
  /** A reply stands in for the whole turn, whose work never starts. */
  checkInput(turn: GatedTurn, check: TextCheck): MaybePromise<Reply | undefined>;
  /** A reply stands in for the answer. Not called for a turn that failed, has no answer or was given a reply. */
  checkAnswer(turn: GatedTurn, check: TextCheck): MaybePromise<Reply | undefined>;
  /** Called once however the turn ends, while `turn.setAttribute` still reaches its span. */
  endTurn(turn: GatedTurn): void;
  /** Throws to refuse. */
  beforeModel(call: GatedModelCall): void;
  /** Called for each model that a call used. */
  afterModel(call: GatedModelCall, result: GatedModelResult): void;
  /** Asked once for a call, however many hooks see it. A refused call leaves no tool span. */
  checkTool(call: GatedToolCall): MaybePromise<Permit>;
  /** The money at stake in the call that a verdict is about. Null when it should be known and is not. Never throws. */
  valueCall?(scope: Scope, call: ValuedCall): Stake | null | undefined;
  /** Told of all that a model may come to read. Absent when no rule can come to read history. Never throws. */
  witness?: ((site: Site, sighting: Sighting) => void) | undefined;
  /** Whether anyone may have written what a source gives, where the policy says. */
  statedDistrust?(source: Pick<ToolSource, 'via' | 'name'>): boolean | undefined;
  /** A promise only while verdicts that no call waited for have yet to be recorded. */
  lateVerdicts?(): Promise<unknown> | undefined;
  /** Awaited by `flush`, and by `shutdown` before `close`. */
  flush?(): Promise<void>;
  close?(): MaybePromise<void>;
}

/** What more can be asked once the policy is known, by code that sees a call before it is made or delivered. */
export interface LoadedGate extends Gate {
  /** Whether a tool call can be refused. */
  stopsCalls: boolean;
  /** Whether a request to a model can be refused, for its input or by a budget. */
  stopsRequests: boolean;
  /** Whether an answer can be refused. */
  stopsAnswers: boolean;
  /** Whether the policy names the tool, in its list or in a rule. */
  knowsTool(name: string): boolean;
  /** Undefined when no tool has a mask. A tool always gets the same function, and an unknown one gets every mask. */
  maskOf: ((tool: string | undefined) => Permit['mask']) | undefined;
  /** The calls of one reply: all are permitted, or none is. */
  checkTools(calls: GatedToolCall[]): Promise<Permit[]>;
  /** Whether a provider may be offered a tool that it runs itself. `unnamed` stands for all the tools of a server. */
  mayOffer(turn: GatedTurn, scope: Scope, name: string, unnamed: boolean): Promise<boolean>;
  /** Judges and counts a call that the provider has already run. */
  reviewTool(call: GatedToolCall): Promise<Permit>;
  /** For a turn that may go on in another process. Nothing stops it here until its next model call. */
  setAside(turn: GatedTurn): TurnUse;
  /** Swaps the spend of a session and its day with other processes now. It never rejects. */
  shareSpend(session: string | undefined): Promise<void> | undefined;
  /** For a call that another process has let through and counted. */
  honour(call: GatedToolCall): Permit;
}

export interface TextCheck {
  text: string;
  /** False where a reply cannot take effect, as when the answer was already streamed: record a would-block. */
  enforceable: boolean;
  /** The caller may not be ready for a promise. */
  isSync?: boolean | undefined;
}

export interface Reply {
  text: string;
  /** Thrown where no reply can stand in for a result, as in a framework's run outside `turn()`. */
  error?: Error;
}

export interface GatedModelCall {
  turn: GatedTurn;
  provider: string | undefined;
  model: string | undefined;
  server?: ModelRequest['server'];
  /** False for embeddings and for a client's own retry, which spend tokens but are no further call of a model. */
  counts: boolean;
}

export interface GatedModelResult {
  /** The model that answered, else the one asked for. */
  model: string | undefined;
  usage: Usage | undefined;
  serviceTier?: string | undefined;
  speed?: string | undefined;
  /** Only when the application reported it. */
  cost: Cost | undefined;
  failed: boolean;
}

export interface GatedToolCall extends Site {
  name: string;
  /** The model's id for the call where there is one, else a fresh one. */
  callId: string;
  arguments: unknown;
  /** As declared by `tool()`. When a framework calls such a tool they are known only once it runs. */
  risk: Risk | undefined;
  cost: Cost | undefined;
  /** The caller may not be ready for a promise. */
  isSync?: boolean | undefined;
  /** The call was seen in a model's reply, and no hook may see it run. */
  isBare?: boolean | undefined;
  /** Set by the gate when the call is in no trace, and its run belongs with steps that the gate has recorded. */
  parent?: Place['span'];
  /** Aborts when nobody waits for the call any longer. */
  signal?: AbortSignal | undefined;
}

export interface ValuedCall {
  tool?: string | undefined;
  callId?: string | undefined;
  arguments?: unknown;
  stage?: Stage | undefined;
}

export interface Permit {
  /** Recorded on the tool's span in place of what `tool()` declared. */
  risk?: Risk;
  cost?: Cost;
  /** Runs inside the tool's span, which records what it returns or throws: the place for a timeout. */
  around?<T>(run: () => T): T | Promise<Awaited<T>>;
  /** Returns a copy of a result's data without its hidden fields. JSON text is parsed before and written after. */
  mask?(data: unknown): unknown;
  /** Whether the tool has been paused since. */
  isHalted?(): boolean;
  /** Gives back what was set aside for a call that is known not to run. Safe to repeat. */
  release?(): void;
  /** Called once when the call has ended. `failed` includes failures that come back as results, as in MCP. */
  settle?(result: { failed: boolean }): void;
}
