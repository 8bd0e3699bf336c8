import { z } from 'zod';

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
type Unit = keyof typeof UNIT_MS;

const DURATION = /^(\d{1,12}(?:\.\d+)?) ?(ms|s|m|h|d|w)$/;
const EXPECTED = 'Expected a duration such as 500ms, 10s, 15m, 2h or 30d';

const PART = /(\d{1,12}(?:\.\d+)?) ?(\p{L}+),? ?/guy;
/** Largest first. A capital M may be a month. */
const SPELLINGS: [Unit, RegExp][] = [
  ['w', /^(?:w|wks?|weeks?|周|个?星期)$/i],
  ['d', /^(?:d|days?|天|日)$/i],
  ['h', /^(?:h|hrs?|hours?|个?小时)$/i],
  ['m', /^(?:m|[Mm]in(?:ute)?s?|MIN(?:UTE)?S?|分钟?)$/],
  ['s', /^(?:s|secs?|seconds?|秒钟?)$/i],
  ['ms', /^(?:ms|msecs?|milliseconds?|毫秒)$/i],
];
const MONTHS_OR_YEARS = /^[\d.]+ ?(?:mos?|months?|y|yrs?|years?|个?月|年)$/i;

/** `3 minutes` or `1h30m` in milliseconds. Any other text is left as it is. */
function inOneUnit(written: string): string {
  const text = written.normalize('NFKC').trim();
  let [totalMs, read, lastRank] = [0, 0, -1];
  for (const [part, amount, word = ''] of text.matchAll(PART)) {
    const rank = SPELLINGS.findIndex(([, spelling]) => spelling.test(word));
    const unit = SPELLINGS[rank]?.[0];
    if (!unit || rank <= lastRank) return text;
    totalMs += Number(amount) * UNIT_MS[unit];
    read += part.length;
    lastRank = rank;
  }
  return read > 0 && read === text.length ? `${Math.round(totalMs)}ms` : text;
}

function complaint({ input }: { input: unknown }): string {
  const text = String(input);
  const [, amount] = /^(\d{1,3}) ?M$/.exec(text) ?? [];
  if (amount) return `${text} is ambiguous. Write ${amount}m or ${Number(amount) * 30}d`;
  return MONTHS_OR_YEARS.test(text) ? 'Months and years vary in length. Write days, such as 30d or 365d' : EXPECTED;
}

/** Text such as `10s`, `1h30m` or `30 days`, read as whole milliseconds above zero. */
export const durationSchema = z
  .string({ error: EXPECTED })
  .overwrite((text) => (DURATION.test(text) ? text : inOneUnit(text)))
  .regex(DURATION, { error: complaint })
  .transform((text) => {
    const [, amount, unit] = DURATION.exec(text) ?? [];
    return Math.round(Number(amount) * UNIT_MS[unit as Unit]);
  })
  .refine((ms) => ms > 0, 'A duration must be at least 1ms');
