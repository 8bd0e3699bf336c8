import { DECISION, GATEWAY_SCOPE, GEN_AI } from '@navlog/sdk/conventions';
import { withLatestMessages } from '../../../model/history/latest-messages.ts';
import { overlay } from '../../../model/history/lazy-attributes.ts';
import { type Attributes, type LogRecord, type Span, STATUS_ERROR } from '../../../model/records.ts';
import type { Step } from '../../../model/step.ts';
import type { Signal } from '../../dialects/control-flow/signal.ts';
import { genAi } from '../../dialects/conventions/gen-ai.ts';
import type { Dialect, Reading } from '../../dialects/dialect.ts';
import { failureText } from '../../dialects/exception.ts';
import type { ChatMessage } from '../../dialects/messages/chat-message.ts';
import { flag, label } from '../../dialects/values.ts';
import type { Timing } from './clock.ts';

/** The agent that takes a step. Depth 0 is the turn's own. */
export interface Agent {
  name: string | null;
  depth: number;
}

type Side = 'input' | 'output';

const LATEST_MESSAGES = 4;
const NO_LOGS: readonly LogRecord[] = [];

/** A span, what it means, and its place in the trace. Messages are parsed when asked for, and an input is not kept. */
export class SpanNode {
  readonly id: string;
  readonly span: Span;
  readonly dialect: Dialect;
  reading: Reading;
  logs = NO_LOGS;
  startMs: number;
  durationMs: number;
  wrongClock: boolean;
  running = false;
  /** It ended with an exception that is no failure. */
  signal: Signal | null = null;
  /** On a question or an answer that a framework implies: what the two have in common. */
  waitKeys: string[] | null = null;

  parent: SpanNode | null = null;
  /** It names a parent that is not in the trace. */
  orphan = false;
  /** From 0, once its place in the tree is known. */
  depth = -1;
  /** The nearest ancestor that is an agent, a model call, a tool call or a verdict. */
  owner: SpanNode | null = null;
  /** Inside a tool call or a verdict, where text is not the turn's. */
  aside = false;
  /** How many steps of an agent lie in its subtree, itself included. */
  work = 0;
  agent: Agent | null = null;
  /** On a handoff: the agent that takes the steps below it. */
  handedTo: Agent | null = null;
  /** Another report of the same call, which was folded into this one. */
  twin: SpanNode | null = null;
  /** A gateway's report of this model call. */
  relayed: SpanNode | null = null;
  /** On a gateway's last call of a turn: the answer that it gave its caller, which may be a rule's message. */
  delivered: SpanNode | null = null;
  /** It repeats a call that is counted elsewhere, and gives no step. */
  dropped = false;

  step: Step | null = null;
  /** Steps worked out from messages that belong right after this one, and the time at which they do. */
  followers: Step[] | null = null;
  followMs = 0;

  #output: ChatMessage[] | null = null;

  constructor(id: string, span: Span, dialect: Dialect, reading: Reading, timing: Timing) {
    this.id = id;
    this.span = span;
    this.dialect = dialect;
    this.reading = reading;
    this.startMs = timing.startMs;
    this.durationMs = timing.durationMs;
    this.wrongClock = timing.wrongClock;
  }

  get endMs(): number {
    return this.startMs + this.durationMs;
  }

  /** Its own, over those of another report of the same call. */
  get attributes(): Attributes {
    return this.twin ? overlay(this.twin.span.attributes, this.span.attributes) : this.span.attributes;
  }

  get isInferred(): boolean {
    return flag(this.span.attributes[DECISION.inferred]) === true;
  }

  /** A tool call that stopped midway to wait for a person. */
  get paused(): boolean {
    if (this.reading.role !== 'tool') return false;
    if (this.signal && this.signal.kind !== 'jump') return true;
    return flag(this.attributes[DECISION.paused]) ?? this.dialect.paused?.(this.span) ?? false;
  }

  get input(): ChatMessage[] {
    return this.#messages('input');
  }

  /** The shortest end of its input that `isEnough`, or else all of it. */
  latestInput(isEnough: (messages: ChatMessage[]) => boolean): ChatMessage[] {
    for (let count = LATEST_MESSAGES; ; count *= 4) {
      const attributes = withLatestMessages(this.span.attributes, count);
      if (!attributes) return this.input;
      const messages = this.#read('input', { ...this.span, attributes });
      if (isEnough(messages)) return messages;
    }
  }

  /** Its input, read from what `shorten` leaves of its attributes. */
  shortenedInput(shorten: (attributes: Attributes) => Attributes): ChatMessage[] {
    const messages = this.#read('input', { ...this.span, attributes: shorten(this.span.attributes) });
    return messages.length > 0 ? messages : (this.twin?.shortenedInput(shorten) ?? []);
  }

  get output(): ChatMessage[] {
    this.#output ??= this.#messages('output');
    return this.#output;
  }

  get error(): string | null {
    if (this.signal || this.paused) return null;
    const { statusCode, attributes } = this.span;
    const type = label(attributes[GEN_AI.errorType]);
    if (statusCode !== STATUS_ERROR && type === null) return this.dialect.error?.(this.span) ?? null;
    return failureText(this.span, this.logs, type);
  }

  /** Takes another report's timing and output for its own. */
  takeOver({ startMs, durationMs, running, output }: SpanNode): void {
    if (!running) Object.assign(this, { startMs, durationMs, running });
    if (output.length > 0) this.#output = output;
  }

  follow(step: Step): void {
    this.followers ??= [];
    this.followers.push(step);
  }

  #read(side: Side, span = this.span): ChatMessage[] {
    const own = this.dialect === genAi ? undefined : this.dialect[side]?.(span, this.logs);
    return own?.length ? own : genAi[side](span, this.logs);
  }

  #messages(side: Side): ChatMessage[] {
    for (let node: SpanNode | null = this; node; node = node.twin) {
      const messages = node.#read(side);
      if (messages.length > 0) return messages;
    }
    return [];
  }
}

export const isGateways = ({ span }: SpanNode): boolean => span.origin.scopeName === GATEWAY_SCOPE;

/** A model call that may ask for tools: no embedding, and no guardrail's own. */
export const isAgentsCall = ({ step, owner }: SpanNode): boolean =>
  step?.kind === 'model' && !step.embedding && owner?.reading.role !== 'verdict';
