import { leavesOf } from '../../origins/leaves.ts';
import type { History } from '../../policy/facts.ts';
import { RecentMap } from '../../support/recent-map.ts';
import { fromJsonText } from '../../support/to-text.ts';
import { digestOf } from './sessions.ts';

/** An id, an address or an amount within prose. */
const TOKEN = /[A-Za-z0-9][\w@.:/+-]*[A-Za-z0-9]/g;
const MAX_VALUES = 500;

function valuesIn(text: string): string[] {
  const leaves = [...leavesOf(fromJsonText(text))].map(({ value }) => String(value));
  const tokens = leaves.flatMap((leaf) => leaf.match(TOKEN) ?? []).filter((token) => /[\d@./]/.test(token));
  return [...new Set([...tokens, ...leaves])].slice(0, MAX_VALUES);
}

/** The untrusted values that were written to long-term memory, as digests. They outlast their session. */
export class TaintedValues {
  readonly #marks = new RecentMap<true>();

  /** A value that is written again, now on a trusted word, is clean. */
  write(origins: History['origins'], user: string | undefined, key: string, text: string): void {
    for (const value of valuesIn(text)) {
      const { from, untrusted } = origins.trace(value);
      for (const mark of marksOf(user, key, value)) {
        if (untrusted) this.#marks.set(mark, true);
        else if (from !== 'none') this.#marks.delete(mark);
      }
    }
  }

  read(user: string | undefined, key: string, text: string): string[] {
    if (this.#marks.size === 0) return [];
    return valuesIn(text).filter((value) => marksOf(user, key, value).some((mark) => this.#marks.has(mark)));
  }
}

/** A user's memory may be read under another key, by a search, and a shared one by another user. */
function marksOf(user: string | undefined, key: string, value: string): string[] {
  return [digestOf(`user ${user}\n${value}`), digestOf(`key ${key}\n${value}`)];
}
