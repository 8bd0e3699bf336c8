import type { Random } from './random.ts';

/** Invented support talk. In a phrase, {name} is a fact about the session and [a|b] is a random choice. */
export interface Language {
  space: string;
  currency: string;
  mobile(random: Random): string;
  brands: string[];
  goods: string[];
  cities: string[];
  openers: string[];
  requests: string[];
  /** May be said in a session's first turn, so that the calls of later ones have their order from there. */
  order: string;
  details: string[];
  contacts: string[];
  answers: string[];
  outcomes: Record<'allow' | 'deny' | 'escalate', string>;
  reasons: Record<string, string>;
  systemPrompt(agent: string): string;
}
