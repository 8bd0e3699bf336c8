import { type CelFunc, CelScalar, celMethod, objectType } from '@bufbuild/cel';
import { create, toJson } from '@bufbuild/protobuf';
import type { ReflectMessage } from '@bufbuild/protobuf/reflect';
import { DurationSchema, type Timestamp, TimestampSchema } from '@bufbuild/protobuf/wkt';
import { Refusal } from './refusal.ts';
import { zoneOffsetMs } from './zone-offset.ts';

export const TIMESTAMP = objectType(TimestampSchema);
export const DURATION = objectType(DurationSchema);

const { INT, STRING } = CelScalar;
const DAY_MS = 86_400_000;
const FIRST_SECOND = Date.parse('0001-01-01T00:00:00Z') / 1000;
const LAST_SECOND = Date.parse('9999-12-31T23:59:59Z') / 1000;

export function secondsToTimestamp(seconds: bigint): Timestamp {
  if (seconds < FIRST_SECOND || seconds > LAST_SECOND) {
    throw new Refusal('timestamp needs seconds since 1970, within the years 1 to 9999');
  }
  return create(TimestampSchema, { seconds });
}

/** A timestamp in RFC 3339, or a duration in seconds, with no zeros at the end of the fraction. */
export function timeToText({ desc, message }: ReflectMessage): string {
  return String(toJson(desc, message)).replace(/(\.\d*[1-9])0+(?=[Zs]$)/, '$1');
}

/** A date whose UTC fields are what a clock in the zone shows. Local fields would depend on the host's own zone. */
function clockIn({ seconds, nanos }: Timestamp, zone: string | undefined): Date {
  const timeMs = Number(seconds) * 1000 + Math.floor(nanos / 1e6);
  return new Date(zone === undefined ? timeMs : timeMs + zoneOffsetMs(zone, timeMs));
}

const FIELDS: Record<string, (clock: Date) => number> = {
  getFullYear: (clock) => clock.getUTCFullYear(),
  getMonth: (clock) => clock.getUTCMonth(),
  getDate: (clock) => clock.getUTCDate(),
  getDayOfMonth: (clock) => clock.getUTCDate() - 1,
  getDayOfWeek: (clock) => clock.getUTCDay(),
  getDayOfYear: (clock) => (clock.getTime() - new Date(clock).setUTCMonth(0, 1)) / DAY_MS,
  getHours: (clock) => clock.getUTCHours(),
  getMinutes: (clock) => clock.getUTCMinutes(),
  getSeconds: (clock) => clock.getUTCSeconds(),
  getMilliseconds: (clock) => clock.getUTCMilliseconds(),
};

export const TIME_FIELDS: CelFunc[] = Object.entries(FIELDS).flatMap(([name, field]) => {
  function read(this: { message: Timestamp }, zone?: string): bigint {
    return BigInt(field(clockIn(this.message, zone)));
  }
  return [celMethod(name, TIMESTAMP, [], INT, read), celMethod(name, TIMESTAMP, [STRING], INT, read)];
});
