import type { Host } from '../../../host/host.ts';
import { DIMENSIONS } from '../../../model/dimensions.ts';
import { storedFilter } from '../../../pipeline/redact/stored-filter.ts';
import type { AggregateOptions } from '../../../store/aggregation.ts';
import { dashboardQuerySchema } from '../../dashboard/api.ts';
import { nameInBoth } from '../../dashboard/display-names.ts';
import { readDashboard } from '../../dashboard/read-dashboard.ts';
import type { WithAlerts } from '../config.ts';
import { digestLines } from '../wording/digest-lines.ts';
import type { DigestNotice } from '../wording/message.ts';
import { inBoth } from '../wording/phrases.ts';
import type { Digest } from './config.ts';
import type { Edition } from './schedule.ts';

/** The most rules, and the most agents' response times, that a message lists. */
const MAX_ROWS = 3;

/** The dashboard of an edition's week, as a message. */
export async function readDigest(
  host: Pick<Host<WithAlerts>, 'db' | 'traces' | 'config' | 'redactor'>,
  { id, name, tz, where }: Digest,
  { firstDay, lastDay }: Edition,
  options: AggregateOptions,
): Promise<DigestNotice> {
  const period = `${firstDay}..${lastDay}`;
  const query = dashboardQuerySchema.parse({ ...where, period, tz, limit: MAX_ROWS });
  const dashboard = await readDashboard(host, query, { ...options, maySee: (key) => !DIMENSIONS[key].needs });
  const filter = storedFilter(where, host.redactor);
  const { current, previous, comparison, atStake } = dashboard;
  return {
    kind: 'digest',
    id,
    name: name === undefined ? null : nameInBoth(name, id),
    text: inBoth((_, language) => digestLines(dashboard, filter, host.config.dashboard, language).join('\n')),
    firstDay,
    lastDay,
    tz,
    filter,
    figures: { current, previous: comparison.isFair ? previous : null, atStake },
  };
}
