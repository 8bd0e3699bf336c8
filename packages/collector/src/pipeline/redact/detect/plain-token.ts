import { VENDOR_KEY } from './credentials.ts';
import { anyOf } from './finding.ts';

/** Words, ids, dates and amounts in which no detector could find anything. Most strings in a trace are one of these. */
const PLAIN_TOKEN = anyOf(
  /[a-z_.-]{0,40}/,
  /\d{4}-\d\d-\d\d|-?\d{1,6}\.\d\d?|[A-Za-z]{2,8}-\d{1,8}/,
  /(?![\w-]{0,7}?(?:\d-?){7})[\w-]{1,14}/,
  `(?=[a-z]{2,8}_\\d{0,15}[a-f])(?!${VENDOR_KEY.source})[a-z]{2,8}_[\\da-f]{16}(?:[\\da-f]{8}){0,2}`,
);

const WHOLE = new RegExp(`^${PLAIN_TOKEN}$`);
const MAX_LENGTH = 41;

export const isPlainToken = (text: string): boolean => text.length <= MAX_LENGTH && WHOLE.test(text);
