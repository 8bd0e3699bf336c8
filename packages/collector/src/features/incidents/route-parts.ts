import type { Host } from '../../host/host.ts';
import { notFound } from '../../host/router.ts';
import type { Reach } from '../../model/reach.ts';
import { say } from '../../model/wording.ts';
import type { Queries } from '../../store/database/database.ts';
import { findSessionId } from '../../store/read-traces.ts';
import type { Incident } from './api.ts';
import { readIncident } from './read-incidents.ts';
import { whollyWithin } from './within-reach.ts';

export const STALE = { description: 'The text has changed since the revision in `basedOn`' };

const NO_INCIDENT = say(
  'No incident has this id. It may have been deleted.',
  '没有这个 ID 的事故记录，它可能已被删除。',
);

export async function requireIncident(queries: Queries, id: string): Promise<Incident> {
  return (await readIncident(queries, 'id', id)) ?? notFound(NO_INCIDENT);
}

/** Every route that names an incident begins with this. `host` has no limit. */
export async function requireIncidentWithin(host: Host, reach: Reach, id: string): Promise<Incident> {
  const [incident] = await whollyWithin(host, reach, [await requireIncident(host.db.read, id)]);
  return incident ?? notFound(NO_INCIDENT);
}

export async function requireSessionId({ traces, redactor }: Host, id: string): Promise<string> {
  return (
    (await findSessionId(traces, redactor, id)) ?? notFound(say('No session has this id.', '没有这个 ID 的会话。'))
  );
}

/** Gives what a person wrote in an incident, redacted like its session, and in a form that both databases can hold. */
export async function storedTextIn(
  { traces, redactor }: Host,
  { sessionId }: Incident,
): Promise<(text?: string) => string | undefined> {
  const hide = await traces.hiderOf(sessionId);
  return (text) => text && hide(redactor.text(text.toWellFormed().replaceAll('\0', '')));
}
