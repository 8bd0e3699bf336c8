import { isRecord, RedactedText, Unknown, type Value } from './cel/value.ts';

export const WITHHELD = '[withheld]';
export const NOT_RECORDED = new Unknown('it needs a value that was not recorded');

/** What redaction leaves in place of one value. */
const VALUE_MARKER = /\[[a-z][a-z0-9_]{0,31}:[a-z0-9]{10}\]/;
/** What stands for text that is simply gone. */
const LOSS_MARKER = /\[(?:withheld|cut: \d+ bytes|media [^\]]{1,200} bytes)\]|…\[truncated \d+ characters\]/;
const MARKER = new RegExp(`${VALUE_MARKER.source}|${LOSS_MARKER.source}`);

/** A stored value as a replay sees it: what redaction hid is unknown. */
export function hideRedacted(value: Value): Value {
  if (value === WITHHELD) return NOT_RECORDED;
  if (typeof value === 'string')
    return MARKER.test(value) ? new RedactedText(value, value.split(MARKER), !LOSS_MARKER.test(value)) : value;
  if (Array.isArray(value)) return value.map(hideRedacted);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value);
  if (entries.some(([key]) => MARKER.test(key))) return new Unknown('it needs a key that was redacted');
  return Object.fromEntries(entries.map(([key, item]) => [key, hideRedacted(item)]));
}
