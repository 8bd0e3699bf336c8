import type { Queries } from '../../store/database/database.ts';
import type { Incident } from './api.ts';
import { withIncidents } from './tables.ts';

/** The incidents with these ids, or of these sessions, in that order. Takes at most a page of them. */
export async function readIncidents(queries: Queries, by: 'id' | 'session_id', values: string[]): Promise<Incident[]> {
  if (values.length === 0) return [];
  const incidents = withIncidents(queries).selectFrom('incidents').where(by, 'in', values);
  const rows = await incidents.selectAll().execute();
  const pins = await withIncidents(queries)
    .selectFrom('incident_pins')
    .selectAll()
    .where('incident_id', 'in', incidents.select('id'))
    .orderBy('started_ms')
    .orderBy('trace_id')
    .orderBy('step_index')
    .execute();
  const pinsOf = Map.groupBy(pins, (pin) => pin.incident_id);
  const rowOf = new Map(rows.map((row) => [row[by], row]));
  return values
    .flatMap((value) => rowOf.get(value) ?? [])
    .map((row) => ({
      id: row.id,
      sessionId: row.session_id,
      title: row.title,
      cause: row.cause,
      summary: row.summary,
      remedy: row.remedy,
      revisions: { title: row.title_revision, summary: row.summary_revision, remedy: row.remedy_revision },
      createdBy: row.created_by,
      createdAt: new Date(row.created_ms).toISOString(),
      updatedAt: new Date(row.updated_ms).toISOString(),
      pins: (pinsOf.get(row.id) ?? []).map((pin) => ({
        traceId: pin.trace_id,
        stepId: pin.step_id,
        note: pin.note,
        revision: pin.revision,
      })),
    }));
}

export async function readIncident(
  queries: Queries,
  by: 'id' | 'session_id',
  value: string,
): Promise<Incident | undefined> {
  // PostgreSQL refuses a NUL even in a comparison.
  return value.includes('\0') ? undefined : (await readIncidents(queries, by, [value]))[0];
}
