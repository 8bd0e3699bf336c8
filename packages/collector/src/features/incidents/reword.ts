import type { Reword } from '../../host/forgetter.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { withIncidents } from './tables.ts';
import { indexIncident } from './write-incidents.ts';

async function rewordIncident(trx: Queries, id: string, reword: Reword): Promise<void> {
  const tables = withIncidents(trx);
  const { title, summary, remedy } = await tables
    .selectFrom('incidents')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  await tables
    .updateTable('incidents')
    .set({ title: reword(title), summary: reword(summary), remedy: reword(remedy) })
    .where('id', '=', id)
    .execute();
  const pins = await tables.selectFrom('incident_pins').selectAll().where('incident_id', '=', id).execute();
  for (const { note, ...pin } of pins)
    await tables
      .updateTable('incident_pins')
      .set({ note: reword(note) })
      .where((eb) => eb.and(pin))
      .execute();
  await indexIncident(trx, id);
}

export async function hideInIncidents(trx: Queries, hiders: ReadonlyMap<string, Reword>): Promise<void> {
  const rows = await inBatches([...hiders.keys()], (batch) =>
    withIncidents(trx).selectFrom('incidents').select(['id', 'session_id']).where('session_id', 'in', batch).execute(),
  );
  for (const { id, session_id } of rows) await rewordIncident(trx, id, hiders.get(session_id) as Reword);
}
