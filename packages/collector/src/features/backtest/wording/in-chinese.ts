import { MISTAKES } from './mistakes.ts';
import { REASONS } from './reasons.ts';

/** A message quotes a condition at most, and a longer one is not worth the search. */
const MAX_LENGTH = 5000;

const patternOf = (english: string): RegExp =>
  new RegExp(`^${english.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/<[1-9]>/g, '(.*?)')}$`, 's');

const SENTENCES = Object.entries({ ...MISTAKES, ...REASONS }).map(([en, zh]) => ({ pattern: patternOf(en), zh }));

/**
 * A sentence of the SDK in Chinese, or undefined for any other text. The SDK speaks English alone, so that agents carry no
 * translations. In the tables `<1>` stands for a part that is kept as it is, and `{1}` for one that is translated in turn.
 */
export function inChinese(english: string): string | undefined {
  if (english.length > MAX_LENGTH) return undefined;
  for (const { pattern, zh } of SENTENCES) {
    const parts = pattern.exec(english);
    if (!parts) continue;
    return zh.replace(/<(\d)>|\{(\d)\}/g, (_, kept, translated) => {
      const part = parts[Number(kept ?? translated)] ?? '';
      return kept ? part : (inChinese(part) ?? part);
    });
  }
  return undefined;
}
