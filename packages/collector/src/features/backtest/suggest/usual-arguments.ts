import { type FieldUse, hasTooManyFields, type ToolUse } from './tool-use.ts';

/** With fewer calls, a handful of values is no sign that there are no others. */
const MIN_CALLS_FOR_CHOICES = 20;
const NAMES_A_THING = /(?:^|_)(?:id|no|number|code|order|user|account)$|[a-z](?:Id|ID|No)$/;

function boundOf(name: string, { calls, range, choices }: FieldUse, asked: FieldUse | undefined): string | undefined {
  if (NAMES_A_THING.test(name)) return undefined;
  // Comparing anything but a number with a number is a fault, which would deny.
  if (range && asked?.range !== null) return `args.${name} <= ${range.max}`;
  if (choices && calls >= MIN_CALLS_FOR_CHOICES) return `args.${name} in ${JSON.stringify(choices.toSorted())}`;
  return undefined;
}

/**
 * The terms of a condition that describes the calls which went ahead alone, and none that was put to a person.
 * Undefined when nothing in the arguments sets the two apart.
 */
export function usualArguments({ alone, escalated }: ToolUse): string[] | undefined {
  const fields = hasTooManyFields(alone) || hasTooManyFields(escalated) ? [] : [...alone.fields];
  const terms: string[] = [];
  let separates = escalated.calls === 0;
  let belowEscalations: { term: string; replaces: string } | undefined;
  for (const [name, field] of fields.sort(([a], [b]) => a.localeCompare(b))) {
    const asked = escalated.fields.get(name);
    const bound = boundOf(name, field, asked);
    if (!bound) continue;
    // A missing argument is a fault too, so each term says what then holds.
    const termOf = (test: string): string =>
      field.calls === alone.calls ? `has(args.${name}) && ${test}` : `(!has(args.${name}) || ${test})`;
    terms.push(termOf(bound));
    if (asked?.calls !== escalated.calls) continue;
    if (field.range && asked.range) {
      separates ||= asked.range.min > field.range.max;
      if (asked.range.min > field.range.min)
        belowEscalations ??= { term: termOf(`args.${name} < ${asked.range.min}`), replaces: termOf(bound) };
    } else separates ||= asked.choices?.every((choice) => !field.choices?.includes(choice)) === true;
  }
  if (separates) return terms;
  // The two overlap where a limit was changed during the period. The stricter one stands.
  if (!belowEscalations) return undefined;
  const { term, replaces } = belowEscalations;
  return [term, ...terms.filter((other) => other !== replaces)];
}
