import { Refusal } from './refusal.ts';

const FIXED = /^[+-]?(?:[01]\d|2[0-3]):[0-5]\d$/;
/** `Intl` also takes abbreviations that are no zone's name, and guesses: CST is Chicago to it, and BST is Dhaka. */
const ABBREVIATION = /^(?!UTC|UCT|GMT|[CEMW]ET|[EHM]ST|PRC|RO[CK])[a-z]{3}$/i;
const EXPECTED = 'a time zone must be a name such as Asia/Shanghai, or an offset such as +08:00';

/** By lower-case name, so that zones which come from arguments cannot grow it without end. */
const formats = new Map<string, Intl.DateTimeFormat>();

/** How far a zone's clocks are ahead of UTC at an instant. */
export function zoneOffsetMs(zone: string, timeMs: number): number {
  const offset = FIXED.test(zone) ? zone : formatOf(zone).format(timeMs).split('GMT')[1] || '00:00';
  const [hours = 0, minutes = 0, seconds = 0] = offset.replace(/^[+-]/, '').split(':').map(Number);
  return (offset.startsWith('-') ? -1000 : 1000) * (hours * 3600 + minutes * 60 + seconds);
}

function formatOf(timeZone: string): Intl.DateTimeFormat {
  if (!/^[a-z]/i.test(timeZone) || ABBREVIATION.test(timeZone)) throw new Refusal(EXPECTED);
  const key = timeZone.toLowerCase();
  try {
    const format = formats.get(key) ?? new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    formats.set(key, format);
    return format;
  } catch {
    throw new Refusal(EXPECTED);
  }
}
