const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME = /(?:t|,? )(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?(z|utc|gmt|[+-]\d\d:?\d\d)?$/;
const SPELLINGS = [
  /^(?<year>\d{4}) ?[-/.年] ?(?<month>\d\d?|[a-z]+) ?[-/.月] ?(?<day>\d\d?) ?[日号]?$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<day>\d\d?)(?:st|nd|rd|th)?[ -](?<month>[a-z]+)\.?,?[ -](?<year>\d{4})$/,
  /^(?<month>[a-z]+)\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/,
  /^(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})$/,
  /^(?<month>\d\d?)[-/.](?<day>\d\d?)[-/.](?<year>\d{4})$/,
];

function isoDate({ year = '', month = '', day = '' }: Record<string, string>): string[] {
  const number = Number(month) || MONTHS.findIndex((name) => month.length >= 3 && name.startsWith(month)) + 1;
  const date = `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return new Date(date).toJSON()?.startsWith(date) ? [date] : [];
}

/** What follows the date in ISO 8601. A time of day that names no zone stays without one. */
function isoTime([, hour = '0', minute = '00', seconds = ':00', zone]: (string | undefined)[]): string {
  const clock = `T${hour.padStart(2, '0')}:${minute}${seconds}`;
  if (zone) return clock + (/\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(-2)}` : 'Z');
  // A spreadsheet writes a date as its midnight.
  return clock === 'T00:00:00' ? '' : clock;
}

/** Each way to read a date or a time as people write it, in ISO 8601: one for `15 Jan 2027`, and two for `01/02/2027`. */
export function readingsOfDate(written: string): string[] {
  const text = written.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const time = isoTime(TIME.exec(text) ?? []);
  const dates = SPELLINGS.flatMap((spelling) => isoDate(spelling.exec(text.replace(TIME, ''))?.groups ?? {}));
  return [...new Set(dates)].map((date) => date + time);
}
