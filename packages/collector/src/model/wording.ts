export const LANGUAGES = ['en', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

/** One text in each language. */
export type Wording = Record<Language, string>;

export const say = (en: string, zh: string): Wording => ({ en, zh });
