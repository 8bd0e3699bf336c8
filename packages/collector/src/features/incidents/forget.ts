import type { ErasureTarget, Forgetter } from '../../host/forgetter.ts';
import { markerTerms } from '../../pipeline/search/words.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { TEXT_FIELDS } from './api.ts';
import { newRevision } from './revise.ts';
import { hideInIncidents, redactIncidents } from './reword.ts';
import { withIncidents } from './tables.ts';
import { deleteIncidents, settleIncident } from './write-incidents.ts';

async function incidentsOf(trx: Queries, { sessionIds, traceIds }: ErasureTarget): Promise<string[]> {
  // A turn goes by its trace id until the span that names its session arrives, and an incident may date from then.
  const rows = await inBatches([...new Set([...sessionIds, ...traceIds])], (batch) =>
    withIncidents(trx).selectFrom('incidents').select('id').where('session_id', 'in', batch).execute(),
  );
  return rows.map(({ id }) => id);
}

/** A plain user id, such as `7`, is too like other text to look for. One that became a marker is not. */
function mentionTest({ holdsValue, userId }: ErasureTarget): ((text: string) => boolean) | null {
  if (holdsValue || userId === null) return holdsValue;
  const markers = markerTerms(userId);
  return markers.length > 0 ? (text) => markerTerms(text).some((term) => markers.includes(term)) : null;
}

/**
 * Empties the titles and notes of other sessions' incidents that mention what is being erased. Each gets a new revision, so
 * that a page left open does not put it back unawares.
 */
async function eraseMentions(trx: Queries, target: ErasureTarget, dryRun: boolean): Promise<number> {
  const mentions = mentionTest(target);
  if (!mentions) return 0;
  const tables = withIncidents(trx);
  const erasedWhole = new Set(await incidentsOf(trx, target));
  const changed: string[] = [];

  for (const row of await tables.selectFrom('incidents').selectAll().execute()) {
    for (const field of TEXT_FIELDS) {
      if (erasedWhole.has(row.id) || !mentions(row[field])) continue;
      changed.push(row.id);
      if (!dryRun)
        await tables
          .updateTable('incidents')
          .set(field, '')
          .set(`${field}_revision`, newRevision())
          .where('id', '=', row.id)
          .execute();
    }
  }
  for (const { note, ...pin } of await tables.selectFrom('incident_pins').selectAll().execute()) {
    if (erasedWhole.has(pin.incident_id) || !mentions(note)) continue;
    changed.push(pin.incident_id);
    if (dryRun) continue;
    await tables
      .updateTable('incident_pins')
      .set({ note: '', revision: newRevision() })
      .where((eb) => eb.and(pin))
      .execute();
  }
  if (!dryRun) for (const id of new Set(changed)) await settleIncident(trx, id);
  return changed.length;
}

/** Incidents outlive retention, so these have no `expire`. */
export const forgetIncidents: Forgetter[] = [
  {
    name: 'incidents',
    hide: hideInIncidents,
    redact: redactIncidents,
    async erase(trx, target, dryRun) {
      const ids = await incidentsOf(trx, target);
      if (!dryRun) await deleteIncidents(trx, ids);
      return ids.length;
    },
  },
  { name: 'notes in other incidents', erase: eraseMentions },
];
