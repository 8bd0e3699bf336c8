/** Chinese by English. `<1>` stands for a part that is kept as it is, and `{1}` for one that is translated in turn. */
export type Sentences = Record<string, string>;

/** It gives undefined for a text that it does not know. */
export type Translator = (english: string) => string | undefined;

/** A message quotes a condition at most, and a longer one is not worth the search. */
const MAX_LENGTH = 5000;

const patternOf = (english: string): RegExp =>
  new RegExp(`^${english.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/<[1-9]>/g, '(.*?)')}$`, 's');

const compile = (sentences: Sentences): { pattern: RegExp; zh: string }[] =>
  Object.entries(sentences).map(([en, zh]) => ({ pattern: patternOf(en), zh }));

/** Translates the messages of code that speaks English alone, by the first sentence that fits. `phrases` count only inside a sentence. */
export function translator(sentences: Sentences, phrases: Sentences = {}): Translator {
  const whole = compile(sentences);
  const inner = [...whole, ...compile(phrases)];
  function translate(english: string, among: typeof whole): string | undefined {
    for (const { pattern, zh } of among) {
      const parts = pattern.exec(english);
      if (!parts) continue;
      return zh.replace(/<(\d)>|\{(\d)\}/g, (_, kept, translated) => {
        const part = parts[Number(kept ?? translated)] ?? '';
        return kept ? part : (translate(part, inner) ?? part);
      });
    }
    return undefined;
  }
  return (english) => (english.length > MAX_LENGTH ? undefined : translate(english, whole));
}
