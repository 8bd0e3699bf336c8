import type { Risk } from '@navlog/sdk/conventions';
import { MARKER_PATTERN } from '../../../model/marker.ts';

const MAX_FIELDS = 50;
const MAX_CHOICES = 5;
const MAX_CHOICE_CHARS = 40;
/** What a condition can write after `args.`. */
const FIELD_NAME = /^(?!(?:in|true|false|null|__proto__)$)[A-Za-z_]\w{0,39}$/;

/** What one argument held, over the calls that had it. */
export interface FieldUse {
  calls: number;
  /** Null once it has held anything but a number that compares exactly. */
  range: { min: number; max: number } | null;
  /** Null once it has held anything but one of a few short texts. */
  choices: string[] | null;
}

export interface CallsUse {
  calls: number;
  fields: Map<string, FieldUse>;
}

/** How a tool was used. It is plain data, so that threads can pass it. */
export interface ToolUse {
  risks: Set<Risk>;
  /** Those with a call that nobody refused. '' stands for calls with neither a role nor an agent. */
  roles: Set<string>;
  /** Calls that went ahead with no person, and those that were put to one. */
  alone: CallsUse;
  escalated: CallsUse;
}

export const noCalls = (): CallsUse => ({ calls: 0, fields: new Map() });

export function oneCall(args: unknown): CallsUse {
  const entries = typeof args === 'object' && args !== null && !Array.isArray(args) ? Object.entries(args) : [];
  const fields = entries
    .filter(([name]) => FIELD_NAME.test(name))
    .map(([name, value]): [string, FieldUse] => {
      const isNumber = typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
      const isChoice =
        typeof value === 'string' &&
        value.length <= MAX_CHOICE_CHARS &&
        value.isWellFormed() &&
        value.search(MARKER_PATTERN) < 0;
      return [
        name,
        { calls: 1, range: isNumber ? { min: value, max: value } : null, choices: isChoice ? [value] : null },
      ];
    });
  return { calls: 1, fields: new Map(fields) };
}

function joinFields(a: FieldUse, b: FieldUse): FieldUse {
  const choices = a.choices && b.choices && [...new Set([...a.choices, ...b.choices])];
  return {
    calls: a.calls + b.calls,
    range: a.range && b.range && { min: Math.min(a.range.min, b.range.min), max: Math.max(a.range.max, b.range.max) },
    choices: choices && choices.length <= MAX_CHOICES ? choices : null,
  };
}

function addCalls(total: CallsUse, part: CallsUse): void {
  total.calls += part.calls;
  for (const [name, field] of part.fields) {
    const known = total.fields.get(name);
    if (known || total.fields.size < MAX_FIELDS) total.fields.set(name, known ? joinFields(known, field) : field);
  }
}

/** Whether some fields may have gone uncounted, so that nothing can be said of any. */
export const hasTooManyFields = ({ fields }: CallsUse): boolean => fields.size >= MAX_FIELDS;

export function addUse(tools: Map<string, ToolUse>, name: string, use: ToolUse): void {
  const known = tools.get(name) ?? { risks: new Set(), roles: new Set(), alone: noCalls(), escalated: noCalls() };
  for (const risk of use.risks) known.risks.add(risk);
  for (const role of use.roles) known.roles.add(role);
  addCalls(known.alone, use.alone);
  addCalls(known.escalated, use.escalated);
  tools.set(name, known);
}
