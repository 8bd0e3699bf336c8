import type { Forgetter } from '../../host/forgetter.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { redactAlerts } from './redact-alerts.ts';
import { alertTables } from './tables.ts';

/** An alert holds only counts and its rule's own words, from the config. Only an unsent announcement or digest has text from a trace, in its names. */
export const forgetAlerts: Forgetter[] = [
  {
    name: 'unsent announcements',
    redact: redactAlerts,
    async erase(trx, { holdsValue }, dryRun) {
      if (!holdsValue) return 0;
      const tables = alertTables(trx);
      const unsent = await tables
        .selectFrom('alert_deliveries')
        .select(['id', 'message'])
        .where('status', '=', 'pending')
        .where('alert_id', 'is', null)
        .execute();
      const ids = unsent.filter(({ message }) => holdsValue(message ?? '')).map(({ id }) => id);
      if (!dryRun)
        await inBatches(ids, (batch) => tables.deleteFrom('alert_deliveries').where('id', 'in', batch).execute());
      return ids.length;
    },
  },
];
