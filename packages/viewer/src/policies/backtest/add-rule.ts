import { addItem, type Edited, yamlOf } from './edit-yaml.ts';

export interface NewRule {
  tool: string;
  /** An argument's name, and its value as JSON text. Without it the rule is about every call of the tool. */
  argument?: { name: string; json: string };
}

/** The candidate with what could be added to it, and as YAML whatever could not. */
export interface Addition extends Edited {
  byHand: string[];
}

/** An id that `source` does not use. */
export function freeId(source: string, ...parts: (string | undefined)[]): string {
  const stem = parts
    .filter(Boolean)
    .join('-')
    .replace(/[^\p{L}\p{N}_]+/gu, '-')
    .slice(0, 100)
    .toWellFormed()
    .replace(/-$/, '');
  let id = stem;
  for (let count = 2; source.includes(id); count++) id = `${stem}-${count}`;
  return id;
}

export function addEntry(source: string, key: 'rules' | 'limits', entry: object): Addition {
  const added = addItem(source, key, entry);
  return added ? { ...added, byHand: [] } : { source, start: 0, end: 0, byHand: [yamlOf({ [key]: [entry] })] };
}

/** Adds a rule that denies calls like a recorded one. */
export function addRule(source: string, { tool, argument }: NewRule): Addition {
  const test = argument && (/^[\d-]/.test(argument.json) ? '>=' : '==');
  const when = argument && `has(args.${argument.name}) && args.${argument.name} ${test} ${argument.json}`;
  const id = freeId(source, 'no', tool, argument?.name);
  return addEntry(source, 'rules', { id, tool, ...(when && { when }), outcome: 'deny' });
}
