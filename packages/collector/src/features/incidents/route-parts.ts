import type { Host } from '../../host/host.ts';
import { notFound } from '../../host/router.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';
import type { Queries } from '../../store/database/database.ts';
import { findSessionId } from '../../store/read-traces.ts';
import type { Incident } from './api.ts';
import { readIncident } from './read-incidents.ts';

export async function requireIncident(queries: Queries, id: string): Promise<Incident> {
  return (await readIncident(queries, 'id', id)) ?? notFound('No incident has this id.');
}

export async function requireSessionId({ traces, redactor }: Host, id: string): Promise<string> {
  return (await findSessionId(traces, redactor, id)) ?? notFound('No session has this id.');
}

/** What a person wrote, redacted, and in a form that both databases can hold. */
export function storedText(redactor: Redactor, text: string | undefined): string | undefined {
  return text && redactor.text(text.toWellFormed().replaceAll('\0', ''));
}
