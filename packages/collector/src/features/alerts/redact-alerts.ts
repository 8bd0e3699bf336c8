import { eachRow } from '../../host/each-row.ts';
import type { Redacting } from '../../host/forgetter.ts';
import { redactJsonFields } from '../../pipeline/redact/redact-fields.ts';
import { alertTables } from './tables.ts';

const JSON_COLUMNS = [
  ['alerts', 'details'],
  ['alert_rules', 'reading'],
  ['alert_deliveries', 'message'],
  ['alert_deliveries', 'error'],
] as const;

/** A filter names users and tags, and an announcement names an agent and a tool. */
export async function redactAlerts({ db, redactor }: Redacting): Promise<void> {
  for (const [table, column] of JSON_COLUMNS) {
    const rows = await alertTables(db.read)
      .selectFrom(table)
      .select(['id', `${column} as json`])
      .execute();
    const changes = rows.flatMap(({ id, json }) => {
      const redacted = json && redactJsonFields(json, redactor);
      return redacted === json ? [] : { id, json, redacted };
    });
    // A collector that has changed the row meanwhile wrote it under today's rules.
    await eachRow(db, changes, (trx, { id, json, redacted }) =>
      alertTables(trx)
        .updateTable(table)
        .set({ [column]: redacted })
        .where('id', '=', id)
        .where(column, '=', json)
        .execute(),
    );
  }
}
