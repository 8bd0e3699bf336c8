import { defineStrings } from '../i18n/define-strings.ts';
import { formatDuration } from '../i18n/format.ts';

const DAY_MS = 86_400_000;

const t = defineStrings({ en: { day: '24 h' }, zh: { day: '24 小时' } });

/** A limit's window slides, where "a day" would suggest the calendar's. */
export const formatWindow = (ms: number): string => (ms === DAY_MS ? t.day : formatDuration(ms));
