export const LANGUAGES = ['en', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

/** One text in each language. */
export type Wording = Record<Language, string>;

export const say = (en: string, zh: string): Wording => ({ en, zh });

const byEnglish = new Map<string, Wording>();

/** A schema's fixed message. Zod keeps only a text, so this gives the English, by which `wordingOf` finds the rest. */
export function worded(wording: Wording): string {
  byEnglish.set(wording.en, wording);
  return wording.en;
}

export const wordingOf = (english: string): Wording | undefined => byEnglish.get(english);
