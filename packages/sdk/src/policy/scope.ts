import { TAG_LIMITS } from '../conventions.ts';
import { libraryFunction } from './cel/library.ts';
import type { Scope } from './cel/run.ts';
import { Fault, isRecord, OTHER_KEYS, RedactedText, Unknown, type Value } from './cel/value.ts';
import type { Facts, FunctionResult } from './facts.ts';

const ALWAYS = ['user', 'role', 'agent', 'environment', 'task_type', 'tags', 'now'];

/** The names that a condition can use at each stage. */
export const VARIABLES = { input: ['text', ...ALWAYS], tool: ['args', 'tool', ...ALWAYS], output: ['text', ...ALWAYS] };

const WITHHELD = '[withheld]';
/** What redaction and the limits on length leave in place of text. */
const MARKER =
  /\[(?:[a-z][a-z0-9_]{0,31}:[a-z0-9]{10}|withheld|cut: \d+ bytes|media [^\]]{1,200} bytes)\]|…\[truncated \d+ characters\]/;
const NOT_RECORDED = new Unknown('it needs a value that was not recorded');
const timestamp = libraryFunction('timestamp');

/** Gives conditions their view of the facts. In a replay, what redaction hid or the record lacks is unknown. */
export class FactScope implements Scope {
  readonly #facts: Facts;
  readonly #replay: boolean;
  #results: Map<string, FunctionResult> | undefined;

  constructor(facts: Facts, replay: boolean) {
    this.#facts = facts;
    this.#replay = replay;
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

function hideRedacted(value: Value): Value {
  if (value === WITHHELD) return NOT_RECORDED;
  if (typeof value === 'string') return MARKER.test(value) ? new RedactedText(value, value.split(MARKER)) : value;
  if (Array.isArray(value)) return value.map(hideRedacted);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value);
  if (entries.some(([key]) => MARKER.test(key))) return new Unknown('it needs a key that was redacted');
  return Object.fromEntries(entries.map(([key, item]) => [key, hideRedacted(item)]));
}
