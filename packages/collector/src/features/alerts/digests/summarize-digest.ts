import type { TurnFilter } from '../../../model/filter.ts';
import { nameInBoth } from '../../dashboard/display-names.ts';
import type { DigestSummary } from '../api.ts';
import { channelsFor, type WithAlerts } from '../config.ts';
import { describeFilter } from '../wording/describe-filter.ts';
import { inBoth } from '../wording/phrases.ts';
import { type Digest, WEEKDAYS } from './config.ts';

/** A digest in words, for the viewer. `filter` is its `where` as it is stored. */
export function summarizeDigest(digest: Digest, filter: TurnFilter, config: WithAlerts): DigestSummary {
  const { id, name = id, day, at, tz, channels } = digest;
  const time = [at.hour, at.minute].map((part) => String(part).padStart(2, '0')).join(':');
  return {
    id,
    name: nameInBoth(name, id),
    schedule: inBoth((say, language) => {
      const schedule = say.weekly(WEEKDAYS.indexOf(day), time, tz);
      const parts = describeFilter(filter, config.dashboard, language);
      return parts.length > 0 ? say.filtered(schedule, parts) : schedule;
    }),
    channels: channelsFor(config.alerts, channels),
  };
}
