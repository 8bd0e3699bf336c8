import { Origins } from '../../origins/origins.ts';
import type { Distrust, Origin } from '../../origins/source.ts';
import { AtLeast, OneOf, SomeItems } from '../cel/partly-known.ts';
import type { HistoryScope, Question, Scope, Tracer } from '../cel/run.ts';
import { Fault, type Gap, Unknown, type Value } from '../cel/value.ts';
import type { EvaluateOptions } from '../evaluate-options.ts';
import type { EarlierCall, Facts, History, HistoryAnswer } from '../facts.ts';
import { hideRedacted, NOT_RECORDED } from '../hide-redacted.ts';
import { traceValue } from './trace-value.ts';

/** What origins need of a policy. */
export interface Tracing {
  distrusts: Distrust;
  marks: string;
}

const NO_HISTORY: History = { request: undefined, calls: [], origins: new Origins(), gap: 'none is at hand' };
const NO_REQUEST = new Fault("it needs the user's request, which is not known");

/** A back-test sees each call again at every later check of its session. */
const storedCalls = new WeakMap<EarlierCall, Value>();

function storedCall(call: EarlierCall): Value {
  const seen = storedCalls.get(call) ?? {
    tool: call.tool,
    args: call.args === undefined ? NOT_RECORDED : hideRedacted(call.args),
  };
  storedCalls.set(call, seen);
  return seen;
}

/** The history as conditions see it. What is missing from it is a fault for the guard, and unknown in a replay. */
export class HistoryView implements HistoryScope {
  readonly #facts: Facts;
  readonly #tracing: Tracing;
  readonly #options: EvaluateOptions;
  readonly #history: History;
  readonly #gap: Gap | undefined;
  readonly #traced = new Map<Value, Origin>();

  constructor(facts: Facts, tracing: Tracing, options: EvaluateOptions) {
    this.#facts = facts;
    this.#tracing = tracing;
    this.#options = options;
    this.#history = facts.history ?? NO_HISTORY;
    // What the guard had lost, it would have lost under any policy.
    this.#gap = this.#gapOf((options.replay ? facts.context.history?.gap : undefined) ?? this.#history.gap);
  }

  get request(): Value {
    const { request } = this.#history;
    if (request === undefined) return this.#options.replay ? NOT_RECORDED : NO_REQUEST;
    return this.#options.replay ? hideRedacted(request) : request;
  }

  get calls(): Value {
    const calls = this.#options.replay ? this.#history.calls.map(storedCall) : this.#history.calls;
    const gap = this.#gap ?? this.#gapOf(this.#history.gapIn?.calls);
    return gap ? new SomeItems(calls, gap) : calls;
  }

  isReplaced(name: Tracer): boolean {
    const { functions = [], replaced = [] } = this.#facts.context;
    return replaced.includes(name) || functions.some(({ call }) => call.startsWith(`${name}(`));
  }

  trace(name: Tracer, operand: Value): Value {
    const originOf = (value: Value): Origin => {
      const origin = this.#traced.get(value) ?? this.#history.origins.trace(value, this.#tracing.distrusts);
      this.#traced.set(value, origin);
      return origin;
    };
    return traceValue(name, operand, originOf, this.#gap ?? this.#gapOf(this.#history.gapIn?.origins));
  }

  answer(question: Question, scope: Scope): Value {
    const { replay, answers } = this.#options;
    const recorded = replay ? this.#recorded(question) : undefined;
    if (recorded !== undefined) return recorded;
    const value = question.run(scope);
    const result = answers && this.#toResult(value);
    if (result !== undefined) answers?.add(question, result, this.#tracing.marks, this.#history.gap);
    return value;
  }

  #gapOf(why: string | undefined): Gap | undefined {
    const Missing = this.#options.replay ? Unknown : Fault;
    return why === undefined ? undefined : new Missing(`it needs the session's history, and ${why}`);
  }

  /** The guard saw the session before redaction, so its answer goes before one from a rebuilt history. */
  #recorded(question: Question): Value {
    const record = this.#facts.context.history;
    if (!record || (question.traces && record.marks !== this.#tracing.marks)) return undefined;
    const asked = question.call();
    const result = record.answers.find(({ call }) => call === asked)?.result;
    const gap = this.#gap ?? NOT_RECORDED;
    if (typeof result === 'number') return record.gap === undefined ? BigInt(result) : new AtLeast(result, gap);
    if (typeof result !== 'object') return result;
    return result === null ? gap : new OneOf(result, gap);
  }

  #toResult(value: Value): HistoryAnswer['result'] | undefined {
    if (typeof value === 'bigint') return Number(value);
    if (typeof value === 'boolean' || typeof value === 'string') return value as HistoryAnswer['result'];
    if (value instanceof OneOf || value instanceof AtLeast) return value.known as HistoryAnswer['result'];
    return value === NO_REQUEST || (this.#gap && value === this.#gap) ? null : undefined;
  }
}
