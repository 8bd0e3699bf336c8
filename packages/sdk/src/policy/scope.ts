import { TAG_LIMITS } from '../conventions.ts';
import { libraryFunction } from './cel/library.ts';
import type { Scope } from './cel/run.ts';
import { Fault, isRecord, OTHER_KEYS, Unknown, type Value } from './cel/value.ts';
import type { EvaluateOptions } from './evaluate-options.ts';
import type { Facts, FunctionResult } from './facts.ts';
import { hideRedacted, NOT_RECORDED } from './hide-redacted.ts';
import { HistoryView, type Tracing } from './history/history-view.ts';

const ALWAYS = ['user', 'role', 'agent', 'environment', 'task_type', 'tags', 'now'];
const HISTORY = ['request', 'calls'];

/** The names that an amount can use. */
export const CALL_VARIABLES = ['args', 'tool', ...ALWAYS];
const TEXT_VARIABLES = ['text', ...ALWAYS, ...HISTORY];

/** The names that a condition can use at each stage. */
export const VARIABLES = { input: TEXT_VARIABLES, tool: [...CALL_VARIABLES, ...HISTORY], output: TEXT_VARIABLES };

/** With no policy at hand, the sources' own marks count, and no recorded answer that depends on marks. */
const AS_MARKED: Tracing = { distrusts: ({ untrusted }) => untrusted, marks: '' };
const timestamp = libraryFunction('timestamp');

/** Gives conditions their view of the facts. In a replay, what redaction hid or the record lacks is unknown. */
export class FactScope implements Scope {
  readonly #facts: Facts;
  readonly #replay: boolean;
  readonly #tracing: Tracing;
  readonly #options: EvaluateOptions;
  #results: Map<string, FunctionResult> | undefined;
  #history: HistoryView | undefined;

  constructor(facts: Facts, tracing: Tracing = AS_MARKED, options: EvaluateOptions = {}) {
    this.#facts = facts;
    this.#replay = options.replay === true;
    this.#tracing = tracing;
    this.#options = options;
  }

  get history(): HistoryView {
    this.#history ??= new HistoryView(this.#facts, this.#tracing, this.#options);
    return this.#history;
  }

  variable(name: string): Value {
    const value = this.#replay ? hideRedacted(this.#read(name)) : this.#read(name);
    return this.#mayLackKeys(name) && isRecord(value) ? { ...value, [OTHER_KEYS]: NOT_RECORDED } : value;
  }

  result(call: string, name: string, args: Value[]): Value {
    this.#results ??= new Map(this.#facts.context.functions?.map((entry) => [entry.call, entry]));
    const entry = this.#results.get(call);
    if (!entry) return new Unknown(`it needs the application's function ${name}`, { call, name, args });
    if ('error' in entry) return new Fault(`${name} failed: ${entry.error}`);
    return this.#replay ? hideRedacted(entry.result) : entry.result;
  }

  /** A turn records only the id of its user, and only so many of its tags. */
  #mayLackKeys(name: string): boolean {
    const { partial, context } = this.#facts;
    if (!partial) return false;
    return name === 'user' || (name === 'tags' && Object.keys(context.tags ?? {}).length >= TAG_LIMITS.count);
  }

  #read(name: string): Value {
    const { args, tool, context } = this.#facts;
    const absent = this.#replay ? NOT_RECORDED : undefined;
    switch (name) {
      case 'args':
        return args === undefined ? (absent ?? {}) : args;
      case 'text':
        return context.text ?? absent ?? '';
      case 'tool':
        return tool ?? '';
      case 'user':
        return context.user ?? {};
      case 'tags':
        return context.tags ?? {};
      case 'now':
        return timestamp([context.time]);
      case 'task_type':
        return context.taskType ?? '';
      default:
        return context[name as 'role' | 'agent' | 'environment'] ?? '';
    }
  }
}
