import { Origins } from '@navlog/sdk/origins';
import type { EarlierCall, History } from '@navlog/sdk/policy';
import type { HistoryEntry } from './history-entry.ts';

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? String(item) : item)) ?? '';
}

/** The session that a case states. The policy says which of its sources are untrusted, and `writes` which tools write. */
export function historyOf(
  request: string | undefined,
  entries: HistoryEntry[],
  writes: (tool: string) => boolean,
): History {
  const origins = new Origins<undefined>();
  const calls: EarlierCall[] = [];
  const given = { from: 'tool', name: undefined, untrusted: false, place: undefined } as const;
  origins.add({ from: 'user', place: undefined }, request ?? '');
  for (const entry of entries) {
    const { user, system, assistant, document, memory, remembered, tool, args = {}, result, error, session } = entry;
    origins.add({ from: 'user', place: undefined }, user ?? '');
    origins.add({ from: 'system', place: undefined }, system ?? '');
    origins.addWords(assistant ?? '');
    origins.add({ ...given, via: 'document' }, textOf(document));
    origins.add({ ...given, via: 'memory' }, textOf(memory));
    origins.addStored(textOf(remembered));
    if (tool === undefined || session !== undefined) continue;
    origins.add({ ...given, via: 'result', name: tool }, error ?? textOf(result), [textOf(args)]);
    if (writes(tool)) origins.addStored(textOf(args));
    if (error === undefined) calls.push({ tool, args });
  }
  return { request: request ?? entries.findLast(({ user }) => user !== undefined)?.user ?? '', calls, origins };
}
