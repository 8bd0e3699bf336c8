import { parseResponse } from 'hono/client';
import { api } from '../ui/api.ts';
import type { Turn } from '../ui/api-types.ts';
import { originsOfTurn, type SessionOrigins } from './model/origin-links.ts';
import type { SpanExport } from './model/span-tree.ts';
import { type ReplaySource, versionOf } from './source.ts';

const KEPT_ANSWERS = 24;

/** Keeps its last few answers, since stepping asks for the same turn again and again. */
export function createApiSource(sessionId: string): ReplaySource {
  const route = api.turns[':traceId'];
  const kept = new Map<string, Promise<unknown>>();
  /** The collector reads the whole session for these, so one answer serves every step. */
  let whole: { version: string; origins: Promise<SessionOrigins> } | undefined;

  function remember<Answer>(key: string, ask: () => Promise<Answer>): Promise<Answer> {
    const answer = kept.get(key) ?? ask();
    answer.catch(() => kept.delete(key));
    kept.delete(key);
    kept.set(key, answer);
    const [oldest] = kept.keys();
    if (oldest && kept.size > KEPT_ANSWERS) kept.delete(oldest);
    return answer as Promise<Answer>;
  }

  const keep = <Answer>(turn: Turn, part: string, ask: (param: { traceId: string }) => Promise<Answer>) =>
    remember(`${turn.traceId} ${part} ${versionOf(turn)}`, () => ask({ traceId: turn.traceId }));

  return {
    async origins(traceId, version) {
      if (whole?.version === version) return originsOfTurn(await whole.origins, traceId);
      return remember(`${traceId} origins ${version}`, () => parseResponse(route.origins.$get({ param: { traceId } })));
    },
    sessionOrigins(version) {
      if (whole?.version === version) return whole.origins;
      const answer = parseResponse(api.sessions[':id'].origins.$get({ param: { id: sessionId } }));
      const asked = { version, origins: answer.then(({ origins }) => origins) };
      asked.origins.catch(() => {
        if (whole === asked) whole = undefined;
      });
      whole = asked;
      return asked.origins;
    },
    wholeTurn: (turn) => keep(turn, 'steps', (param) => parseResponse(route.$get({ param, query: {} }))),
    modelCall: (turn, stepId) =>
      keep(turn, `step ${stepId}`, (param) =>
        parseResponse(route.steps[':stepId'].$get({ param: { ...param, stepId } })),
      ),
    spans(turn, spanId) {
      const query = spanId ? { spanId, logs: 'true' } : { outline: 'true' };
      // The route leaves the inside of an export request to OTLP's own specification.
      return keep(
        turn,
        `spans ${spanId}`,
        (param) => parseResponse(route.spans.$get({ param, query })) as Promise<SpanExport>,
      );
    },
  };
}
