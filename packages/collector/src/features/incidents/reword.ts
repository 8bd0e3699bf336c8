import { eachRow } from '../../host/each-row.ts';
import type { Redacting, Reword } from '../../host/forgetter.ts';
import { redactId } from '../../pipeline/redact/redact-fields.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { holdSession } from '../../store/retention-holds.ts';
import type { Incident } from './api.ts';
import { readIncident } from './read-incidents.ts';
import { newRevision } from './revise.ts';
import { withIncidents } from './tables.ts';
import { deleteIncidents, holderOf, indexIncident } from './write-incidents.ts';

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

/** A session has one incident, so one that was opened under the session's new id takes in the older. */
async function mergeInto(trx: Queries, keptId: string, older: Incident): Promise<void> {
  const tables = withIncidents(trx);
  const kept = (await readIncident(trx, 'id', keptId)) as Incident;
  const joined = (...texts: string[]): string => texts.filter(Boolean).join('\n\n');
  await tables
    .updateTable('incidents')
    .set({
      cause: kept.cause ?? older.cause,
      summary: joined(older.title, older.summary, kept.summary),
      remedy: joined(older.remedy, kept.remedy),
      summary_revision: newRevision(),
      remedy_revision: newRevision(),
    })
    .where('id', '=', keptId)
    .execute();
  for (const pin of await tables.selectFrom('incident_pins').selectAll().where('incident_id', '=', older.id).execute())
    await tables
      .insertInto('incident_pins')
      .values({ ...pin, incident_id: keptId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  await deleteIncidents(trx, [older.id]);
  await holdSession(trx, older.sessionId, holderOf(keptId));
}

export async function redactIncidents({ db, redactor }: Redacting): Promise<void> {
  const rows = await withIncidents(db.read).selectFrom('incidents').select('id').execute();
  await eachRow(db, rows, async (trx, { id }) => {
    const incident = await readIncident(trx, 'id', id);
    if (!incident) return;
    const sessionId = redactId(incident.sessionId, redactor);
    const keptId = (await readIncident(trx, 'session_id', sessionId))?.id ?? id;
    if (keptId !== id) await mergeInto(trx, keptId, incident);
    else
      await withIncidents(trx).updateTable('incidents').set({ session_id: sessionId }).where('id', '=', id).execute();
    await rewordIncident(trx, keptId, redactor.text);
  });
}
