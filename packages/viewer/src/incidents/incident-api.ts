import { parseResponse } from 'hono/client';
import { api } from '../ui/api.ts';
import type { Evidence, Incident, IncidentChange, IncidentList, IncidentQuery, StepPlace } from '../ui/api-types.ts';
import { pageUrl } from '../ui/urls.ts';

let lastWrite: Promise<unknown> = Promise.resolve();

/** A field saves as the click that leaves it lands, so whatever that click asks for has to wait its turn. */
export function afterWrites<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  return lastWrite.then(request);
}

function write<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  const answer = afterWrites(request);
  lastWrite = answer.catch(() => {});
  return answer;
}

const one = api.incidents[':id'];
const pins = one.pins[':traceId'][':stepId'];

export const incidentUrl = (id: string): string => pageUrl(`incidents/${encodeURIComponent(id)}`);

export const incidentApi = {
  list: (query: IncidentQuery, signal?: AbortSignal): Promise<IncidentList> =>
    afterWrites(() => parseResponse(api.incidents.$get({ query }, { init: { signal } }))),
  get: (id: string, signal: AbortSignal): Promise<Incident> =>
    afterWrites(() => parseResponse(one.$get({ param: { id } }, { init: { signal } }))),
  evidence: (id: string, signal: AbortSignal): Promise<Evidence> =>
    afterWrites(() => parseResponse(one.evidence.$get({ param: { id } }, { init: { signal } }))),
  open: (sessionId: string): Promise<Incident> =>
    write(() => parseResponse(api.incidents.$post({ json: { sessionId } }))),
  change: (id: string, json: IncidentChange): Promise<Incident> =>
    write(() => parseResponse(one.$patch({ param: { id }, json }))),
  delete: (id: string): Promise<void> => write(() => parseResponse(one.$delete({ param: { id } }))),
  pin: (id: string, { traceId, stepId }: StepPlace, note?: string): Promise<Incident> =>
    write(() => parseResponse(pins.$put({ param: { id, traceId, stepId }, json: { note } }))),
  unpin: (id: string, { traceId, stepId }: StepPlace): Promise<Incident> =>
    write(() => parseResponse(pins.$delete({ param: { id, traceId, stepId } }))),
};
