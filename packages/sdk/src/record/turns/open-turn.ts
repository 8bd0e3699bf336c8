import { type Span, trace } from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import { DECISION, GEN_AI } from '../../conventions.ts';
import { messagesJson, textMessage } from '../../messages/messages.ts';
import { andThen, type MaybePromise } from '../../support/maybe-promise.ts';
import { safely, warnOnce } from '../../warn.ts';
import type { Gate, Reply } from '../gate/gate.ts';
import type { GatedTurn, PlanItem, Site, TurnPast, TurnSource, TurnUse } from '../gate/gated-turn.ts';
import { type Place, places } from '../steps/place.ts';
import { mergeScopes, type Scope } from '../steps/scope.ts';
import { recordInstant, setScope, startSpan } from '../steps/spans.ts';
import type { Recorder, StepSpan } from '../steps/step-span.ts';
import { AskedCalls } from './asked-calls.ts';

export interface GatedRecorder extends Recorder {
  gate: Gate | undefined;
}

export interface TurnEnd {
  answer?: string | undefined;
  failure?: { error: unknown } | undefined;
  atMs?: number | undefined;
}

export interface TurnStart {
  input: string | undefined;
  source: TurnSource;
  within: Site | undefined;
  askedBy?: OpenTurn | undefined;
  used?: TurnUse | undefined;
  past?: TurnPast | undefined;
  /** Another process began the turn, and has recorded its input. With a `spanId`, it also left the span to be ended. */
  begun?: { above: Place['span']; startMs?: number | undefined; spanId?: string | undefined } | undefined;
}

/** A turn or a sub-agent's part of one, from its input to its answer. */
export class OpenTurn implements GatedTurn {
  readonly runtime: GatedRecorder;
  readonly agent: string;
  readonly scope: Scope;
  /** The scope around it, without the session that a framework or its history gave it. */
  readonly caller: Scope;
  readonly used: TurnUse | undefined;
  readonly past: TurnPast | undefined;
  readonly input: string | undefined;
  readonly parent: OpenTurn | undefined;
  readonly root: OpenTurn;
  readonly source: TurnSource;
  readonly within: Site | undefined;
  readonly askedBy: OpenTurn | undefined;
  /** The context that the turn's own work runs in. */
  readonly frame: Place<OpenTurn>;
  readonly asked = new AskedCalls();
  /** The id of each tool's latest call. */
  readonly lastCallIds = new Map<string, string>();
  plan: readonly PlanItem[] = [];
  /** The last thing that a model said without asking for a tool. */
  lastModelText: string | undefined;
  /** Whether the application passes on what the models say as the turn goes, so that each reply is an answer. */
  streams = false;
  /** On the root: how many finished replies are being judged on their way to the application. */
  repliesDue = 0;
  ended = false;
  readonly #span: StepSpan;
  readonly #gate: Gate | undefined;
  #controller: AbortController | undefined;
  /** The text that output rules last judged, which a stream's is before it becomes the answer. */
  #judged: { text: string; reply: Reply | undefined } | undefined;

  constructor(runtime: GatedRecorder, outer: Place<OpenTurn>, details: Scope, start: TurnStart) {
    const { input, within, begun } = start;
    // Work that outlives a turn, such as a queue's worker, starts turns of its own.
    this.parent = outer.turn?.ended ? undefined : outer.turn;
    this.root = this.parent?.root ?? this;
    this.runtime = runtime;
    this.scope = mergeScopes(outer.scope, details);
    this.caller = outer.scope;
    this.used = start.used;
    this.past = start.past;
    this.agent = this.scope.agent ?? runtime.agent;
    this.input = input;
    this.source = start.source;
    this.within = this.parent || within?.scope.session === this.scope.session ? within : undefined;
    this.askedBy = start.askedBy;
    this.#gate = runtime.gate;

    const isUnder = this.parent !== undefined || outer.span?.spanContext().isRemote;
    const above = begun?.above ?? (isUnder ? outer.span : remoteParent(this.scope.traceparent));
    this.frame = { scope: this.scope, turn: this, span: above };
    this.#span = startSpan(runtime, this.frame, `invoke_agent ${this.agent}`, begun?.startMs, begun?.spanId);
    this.frame.span = this.#span;
    const ambient = above ? undefined : trace.getActiveSpan()?.spanContext();
    if (ambient && trace.isSpanContextValid(ambient)) this.#span.links = [{ context: ambient }];

    const messages = input === undefined ? undefined : messagesJson([textMessage('user', input)]);
    const describe = (span: StepSpan): StepSpan =>
      setScope(span, this.scope, runtime).set(GEN_AI.inputMessages, messages);
    describe(this.#span).set(GEN_AI.operation, 'invoke_agent');
    if (messages && !begun)
      recordInstant(runtime, this.frame, 'input', (span) => describe(span).set(DECISION.segment, 'input'));
    if (this.#gate) this.run(() => this.#gate?.startTurn(this));
  }

  get traceId(): string {
    return this.#span.spanContext().traceId;
  }

  get span(): StepSpan {
    return this.#span;
  }

  get sessionId(): string {
    return this.scope.session ?? this.traceId;
  }

  get signal(): AbortSignal {
    return this.root.#ownController().signal;
  }

  abort(reason: unknown): void {
    const abort = (): void => this.root.#ownController().abort(reason);
    // A client that watches the signal would throw away the very reply that reached a limit.
    if (this.root.repliesDue > 0) setImmediate(abort);
    else abort();
  }

  setAttribute(key: string, value: string | number | boolean): void {
    this.#span.set(key, value);
  }

  run<T>(work: () => T): T {
    return places.run(this.frame, work);
  }

  checkInput(enforceable: boolean, text = this.input, isSync = false): MaybePromise<Reply | undefined> {
    const gate = this.#gate;
    return gate && text !== undefined
      ? this.run(() => gate.checkInput(this, { text, enforceable, isSync }))
      : undefined;
  }

  checkAnswer(text: string | undefined, enforceable: boolean): MaybePromise<Reply | undefined> {
    const gate = this.#gate;
    if (!gate || text === undefined) return undefined;
    if (this.#judged && [this.#judged.text, this.#judged.reply?.text].includes(text)) return this.#judged.reply;
    const checked = this.run(() => gate.checkAnswer(this, { text, enforceable }));
    return andThen(checked, (reply) => {
      if (enforceable) this.#judged = { text, reply };
      return reply;
    });
  }

  /** The reply that an error stands for, when a run inside the turn could only throw to withhold its answer. */
  replyBehind(error: unknown): Reply | undefined {
    const reply = this.#judged?.reply;
    return reply?.error && reply.error === error ? reply : undefined;
  }

  /** The policy's own words stand in for what a model said, and are not judged again. */
  standIn(text: string): void {
    this.lastModelText = text;
    if (this.#judged?.reply?.text !== text) this.#judged = { text, reply: undefined };
  }

  /** Whether streamed text must wait for the output rules. */
  async holdsText(): Promise<boolean> {
    return (await this.#gate?.loaded())?.stopsAnswers === true;
  }

  /** Safe to repeat: the first ending stands. */
  end({ answer, failure, atMs }: TurnEnd = {}): void {
    if (this.ended) return;
    if (this.#gate) safely('the end of a turn', () => this.run(() => this.#gate?.endTurn(this)));
    this.ended = true;
    if (answer !== undefined) {
      const messages = messagesJson([textMessage('assistant', answer)]);
      const describe = (span: StepSpan): StepSpan => span.set(GEN_AI.outputMessages, messages);
      describe(this.#span);
      recordInstant(this.runtime, this.frame, 'answer', (span) => describe(span).set(DECISION.segment, 'answer'));
    }
    if (failure) this.#span.fail(failure.error);
    this.#span.end(atMs);
  }

  /** Ends it here and records nothing, since another process has taken it up. */
  abandon(): void {
    this.#span.abandon();
    this.end();
  }

  #ownController(): AbortController {
    this.#controller ??= new AbortController();
    return this.#controller;
  }
}

export function remoteParent(traceparent: string | undefined): Span | undefined {
  if (!traceparent) return undefined;
  const parsed = parseTraceParent(String(traceparent));
  if (parsed) return trace.wrapSpanContext({ ...parsed, isRemote: true });
  warnOnce('traceparent', 'A traceparent was not in the W3C format, so its turn is recorded on its own.');
  return undefined;
}
