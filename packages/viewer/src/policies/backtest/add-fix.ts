import type { Fix } from '../../ui/api-types.ts';
import { t } from '../fixes/strings.ts';
import { type Addition, addEntry, freeId } from './add-rule.ts';
import { dataOf, keyIn, setValue, yamlOf } from './edit-yaml.ts';

type Source = Extract<Fix, { kind: 'untrusted_value' }>['sources'][number];
type Data = Record<string, Record<string, Record<string, unknown> | null> | null>;

const MAX_CALLS = 100;
const STEMS = { untrusted_value: 'untrusted', invented_id: 'invented', split_amount: 'total' };

function covers(pattern: string, name: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined || !name.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.slice(at).endsWith(last);
}

/** The text with a source marked as untrusted. Undefined for a tool that it does not list, since listing one allows it. */
function marked(source: string, { via, name }: Source): string | undefined {
  const data = (dataOf(source) ?? {}) as Data;
  const section = keyIn(data, via === 'result' ? 'tools' : 'sources');
  const entries = data[section] ?? {};
  const key = via === 'result' ? (name ?? '') : keyIn(entries, via === 'document' ? 'documents' : 'memories');
  if (via === 'result' && !Object.hasOwn(entries, key)) {
    const [, shared] = Object.entries(entries).find(([pattern]) => covers(pattern, key)) ?? [];
    if (shared?.untrusted === true) return source;
    return shared ? setValue(source, [section, key], { ...shared, untrusted: true })?.source : undefined;
  }
  const own = entries[key] ?? {};
  const mark = keyIn(own, 'untrusted');
  return (own[mark] ?? via === 'document') === true ? source : setValue(source, [section, key, mark], true)?.source;
}

function markByHand({ via, name }: Source): string {
  if (via === 'result') return yamlOf({ tools: { [name ?? '']: { risk: 'read', untrusted: true } } });
  return yamlOf({ sources: { [via === 'document' ? 'documents' : 'memories']: { untrusted: true } } });
}

/** Whether a policy's data holds the rule or the limit of a fix, whatever its figures and outcome have become. */
export function hasFix(data: Record<string, unknown> | undefined, fix: Fix): boolean {
  const [section, key, value] = fix.kind === 'split_amount' ? ['limits', 'sum', fix.sum] : ['rules', 'when', fix.when];
  const entries = data?.[keyIn(data, section)];
  const isLike = (entry: Record<string, unknown> | null): boolean =>
    entry?.tool === fix.tool && entry[key] === value && (!('per' in fix) || entry.per === fix.per);
  return Array.isArray(entries) && entries.some(isLike);
}

/** The calls that fixes answer, as many as a back-test takes. */
export const callsOf = (fixes: Fix[]): Fix['calls'] =>
  [...new Set(fixes)].flatMap(({ calls }) => calls).slice(0, MAX_CALLS);

function withEntry(source: string, fix: Fix): Addition {
  if (hasFix(dataOf(source), fix)) return { source, start: 0, end: 0, byHand: [] };
  const { kind, tool, path } = fix;
  const id = freeId(source, STEMS[kind], tool, path);
  if (kind === 'split_amount') {
    const { when, sum, per, window, max, outcome } = fix;
    return addEntry(source, 'limits', { id, tool, when, sum, per, window, max, outcome });
  }
  const outcome = kind === 'invented_id' ? 'escalate' : 'deny';
  return addEntry(source, 'rules', { id, tool, when: fix.when, outcome, reason: t.reason[kind] });
}

/** Writes into a policy what it lacks of an incident's fix. */
export function addFix(written: string, fix: Fix): Addition {
  let source = written;
  const unmarked: string[] = [];
  for (const each of fix.kind === 'untrusted_value' ? fix.sources : []) {
    const edited = marked(source, each);
    if (edited === undefined) unmarked.push(markByHand(each));
    source = edited ?? source;
  }
  const added = withEntry(source, fix);
  return { ...added, byHand: [...unmarked, ...added.byHand] };
}
