import { DateTime } from 'luxon';

/** A query with its period as instants. What has no offset is read in `tz`, and a date as `to` takes in that whole day. */
export function withInstants<Query extends { from?: string; to?: string; tz?: string }>(query: Query): Query {
  const { from, to, tz: zone = 'UTC' } = query;
  const instantOf = (text: string, days: number): string => {
    if (/T.*[Z+-]/.test(text)) return text;
    const time = DateTime.fromISO(text, { zone });
    return (text.includes('T') ? time : time.plus({ days }).startOf('day')).toJSDate().toISOString();
  };
  return { ...query, ...(from && { from: instantOf(from, 0) }), ...(to && { to: instantOf(to, 1) }) };
}
