import { signal } from '@preact/signals';
import { parseResponse } from 'hono/client';
import { api } from '../ui/api.ts';
import type { Evidence, Incident, IncidentChange, IncidentList, IncidentQuery, StepPlace } from '../ui/api-types.ts';
import { pageUrl } from '../ui/urls.ts';

let lastWrite: Promise<unknown> = Promise.resolve();

/** A field saves as the click that leaves it lands, so whatever that click asks for has to wait its turn. */
export function afterWrites<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  return lastWrite.then(request);
}

/** Writes go one at a time, so that none overtakes another. */
export function inTurn<Answer>(write: () => Promise<Answer>): Promise<Answer> {
  const answer = afterWrites(write);
  lastWrite = answer.catch(() => {});
  return answer;
}

/** The last that was heard of each incident. A save can end on another page than it began on. */
const known = signal<Incident[]>([]);

export const incidentOf = (sessionId: string): Incident | undefined =>
  known.value.find((incident) => incident.sessionId === sessionId);

function remember(sessionId: string, incident: Incident | undefined): void {
  const others = known.value.filter((other) => other.sessionId !== sessionId);
  known.value = incident ? [...others, incident] : others;
}

async function remembered(answer: Promise<Incident>): Promise<Incident> {
  const incident = await answer;
  remember(incident.sessionId, incident);
  return incident;
}

const one = api.incidents[':id'];
const pins = one.pins[':traceId'][':stepId'];

export const incidentUrl = (id: string): string => pageUrl(`incidents/${encodeURIComponent(id)}`);

export const incidentApi = {
  list: (query: IncidentQuery, signal?: AbortSignal): Promise<IncidentList> =>
    afterWrites(() => parseResponse(api.incidents.$get({ query }, { init: { signal } }))),
  evidence: (id: string, signal: AbortSignal): Promise<Evidence> =>
    afterWrites(() => parseResponse(one.evidence.$get({ param: { id } }, { init: { signal } }))),
};

/** These bring `incidentOf` up to date. Call them `inTurn`, so that an old answer never replaces a newer one. */
export const incidentCalls = {
  get: (id: string): Promise<Incident> => remembered(parseResponse(one.$get({ param: { id } }))),
  async find(session: string): Promise<void> {
    remember(session, (await parseResponse(api.incidents.$get({ query: { session } }))).incidents[0]);
  },
  open: (sessionId: string): Promise<Incident> =>
    remembered(parseResponse(api.incidents.$post({ json: { sessionId } }))),
  change: (id: string, json: IncidentChange): Promise<Incident> =>
    remembered(parseResponse(one.$patch({ param: { id }, json }))),
  async delete({ id, sessionId }: Incident): Promise<void> {
    await one.$delete({ param: { id } });
    remember(sessionId, undefined);
  },
  pin: (id: string, { traceId, stepId }: StepPlace, json: { note?: string; basedOn?: string }): Promise<Incident> =>
    remembered(parseResponse(pins.$put({ param: { id, traceId, stepId }, json }))),
  unpin: (id: string, { traceId, stepId }: StepPlace, basedOn: string): Promise<Incident> =>
    remembered(parseResponse(pins.$delete({ param: { id, traceId, stepId }, query: { basedOn } }))),
};
