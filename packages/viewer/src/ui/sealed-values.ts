import { signal } from '@preact/signals';
import { parseResponse } from 'hono/client';
import { api } from './api.ts';
import { ONLY_READS } from './fetch-in-time.ts';
import { onForget } from './forget-seen.ts';

// What people type may be sensitive in ways that no rule can know. So addresses, and with them the history and the URLs of
// requests, hold it only as the collector has sealed it.

export type SealedName = 'q' | 'user' | 'tag';

const UNKNOWN = '…';

/** What each sealed value reads as: as it was typed since this page was loaded, or else as it would have been stored. */
const texts = signal<ReadonlyMap<string, string>>(new Map());
const asked = new Set<string>();

onForget(() => {
  asked.clear();
  texts.value = new Map();
});

const isSealed = (value: string): boolean => /^sealed\.[\w-]{40,}$/.test(value);

async function ask(name: SealedName, given: string): Promise<{ value: string; shown: string | null }> {
  return parseResponse(api['address-value'].$post({ json: { name, value: given } }, { init: ONLY_READS }));
}

function learn(value: string, text: string): void {
  texts.value = new Map(texts.value).set(value, text);
}

/** What an address may hold in the place of a text. */
export async function forAddress(name: SealedName, text: string): Promise<string> {
  if (!text || isSealed(text)) return text;
  const { value } = await ask(name, text);
  learn(value, text);
  return value;
}

/** How a value from the address reads. A component that calls this is drawn again once it is known. */
export function textOf(name: SealedName, value: string): string {
  if (!isSealed(value)) return value;
  const text = texts.value.get(value);
  if (text === undefined && !asked.has(value)) {
    asked.add(value);
    ask(name, value).then(
      ({ shown }) => learn(value, shown ?? UNKNOWN),
      () => asked.delete(value),
    );
  }
  return text ?? UNKNOWN;
}

export const isUnread = (text: string): boolean => text === UNKNOWN;
