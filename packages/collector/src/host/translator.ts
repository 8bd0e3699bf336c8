/** A message quotes a condition at most, and a longer one is not worth the search. */
const MAX_LENGTH = 5000;

const patternOf = (english: string): RegExp =>
  new RegExp(`^${english.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/<[1-9]>/g, '(.*?)')}$`, 's');

/**
 * Translates the messages of code that speaks English alone, by the first sentence of `table` that fits. There `<1>` stands
 * for a part that is kept as it is, and `{1}` for one that is translated in turn. Any other text gives undefined.
 */
export function translator(table: Record<string, string>): (english: string) => string | undefined {
  const sentences = Object.entries(table).map(([english, translation]) => [patternOf(english), translation] as const);
  return function translate(english): string | undefined {
    if (english.length > MAX_LENGTH) return undefined;
    for (const [pattern, translation] of sentences) {
      const parts = pattern.exec(english);
      if (!parts) continue;
      return translation.replace(/<(\d)>|\{(\d)\}/g, (_, kept, translated) => {
        const part = parts[Number(kept ?? translated)] ?? '';
        return kept ? part : (translate(part) ?? part);
      });
    }
    return undefined;
  };
}
