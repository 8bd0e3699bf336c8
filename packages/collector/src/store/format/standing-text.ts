import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Attributes } from '../../model/records.ts';
import { compress } from './compression.ts';

/** Text that an agent sends with every call, such as its instructions and tool definitions. It is stored once. */
export interface StandingText {
  digest: string;
  body: Uint8Array;
}

const MIN_CHARS = 300;
const WHOLE_VALUE_KEY = /system_instructions$|tool\.definitions$|prompt\.tools$|json_schema$/;
const FIRST_MESSAGE_KEY = /^(.*\.0\.(?:message\.)?)content$/;
const OPENS_WITH_INSTRUCTIONS = /^[^\]]{0,100}?"role": ?"(?:system|developer)"/;

const known = new LRUCache<string, StandingText>({ maxSize: 4_000_000, sizeCalculation: (_, text) => text.length });

/** How much of the start of a long value is standing text. A wrong guess costs space and nothing else. */
export function standingLength(attributes: Attributes, key: string, value: string): number {
  const opening = OPENS_WITH_INSTRUCTIONS.exec(value);
  if (opening) {
    const nextMessage = value.indexOf('"role"', opening[0].length);
    return nextMessage >= MIN_CHARS ? nextMessage : 0;
  }
  const firstMessage = key.endsWith('content') && FIRST_MESSAGE_KEY.exec(key);
  const isWhole = firstMessage ? attributes[`${firstMessage[1]}role`] === 'system' : WHOLE_VALUE_KEY.test(key);
  return isWhole ? value.length : 0;
}

export function standingText(text: string): StandingText {
  let standing = known.get(text);
  if (!standing) {
    const bytes = Buffer.from(text);
    standing = { digest: hash('sha256', bytes, 'base64url').slice(0, 20), body: compress(bytes) };
    // A slice would keep the whole conversation that it was cut from in memory.
    known.set(bytes.toString(), standing);
  }
  return standing;
}
