import type { Wording } from '../../../model/wording.ts';
import type { Letter } from '../wording/compose.ts';
import type { Channel } from './open-channel.ts';

export interface Attempt {
  /** The same for every attempt at one message. */
  id: string;
  nowMs: number;
}

/** How one service is written to. */
export interface Format {
  /** The least time between two messages, which keeps under the service's rate limit. */
  gapMs: number;
  request(channel: Channel, letter: Letter, attempt: Attempt): { url: string; body: string; headers?: object };
  /**
   * What an answer's body says is wrong, whatever its status. An answer may echo the address, so this never quotes
   * one: it gives codes, and words of our own.
   */
  refusal?(body: string): Wording | undefined;
  /** Whether the body confirms delivery, for a service whose 200 alone does not. */
  confirms?(body: string): boolean;
}

function codeIn(body: string, keys: string[]): number | undefined {
  try {
    const answer = JSON.parse(body);
    return keys.map((key) => answer[key]).find(Number.isSafeInteger);
  } catch {
    return undefined;
  }
}

/** For a service that answers with a code, which is 0 for success. */
export function answersWithCode(
  keys: string[],
  meanings: Record<number, Wording>,
): Pick<Format, 'refusal' | 'confirms'> {
  return {
    confirms: (body) => codeIn(body, keys) === 0,
    refusal(body) {
      const code = codeIn(body, keys);
      if (!code) return undefined;
      const meaning = meanings[code];
      return {
        en: `Refused with code ${code}${meaning ? `: ${meaning.en}` : ''}`,
        zh: `被拒绝，错误码 ${code}${meaning ? `：${meaning.zh}` : ''}`,
      };
    },
  };
}

export const UNKNOWN_BOT: Wording = { en: 'no bot has this address', zh: '机器人地址无效' };
export const TOO_OFTEN: Wording = { en: 'too many messages', zh: '发送过于频繁' };
