import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { LANGUAGES, type Language } from '../model/wording.ts';

/** The language that a request asks for in `Accept-Language`, which the viewer sets to its own. */
export const languageOf = (c: Context): Language =>
  accepts(c, { header: 'Accept-Language', supports: [...LANGUAGES], default: 'en' }) as Language;
