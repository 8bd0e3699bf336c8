import { z } from 'zod';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, jsonBody, notFound, route, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { cursorSchema, encodeCursor } from '../../model/cursor.ts';
import { say } from '../../model/wording.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { valuesIn } from '../../pipeline/search/search-query.ts';
import { findSessionId, readSessionPage } from '../../store/read-traces.ts';
import { dashboardSchema } from '../dashboard/api.ts';
import type { WithDashboard } from '../dashboard/config.ts';
import { shownNames } from '../dashboard/shown-names.ts';
import { addressValue } from './address-values.ts';
import {
  addressValueSchema,
  facetsSchema,
  searchEchoSchema,
  sessionCountSchema,
  sessionFilterSchema,
  sessionListSchema,
  sessionPageSchema,
  sessionSearchSchema,
} from './api.ts';
import { listSessions } from './list-sessions.ts';
import { lately, readFacets } from './read-facets.ts';
import { SEALED_NAMES } from './seal.ts';
import { turnPreview } from './turn-preview.ts';

const listQuery = sessionSearchSchema.extend({
  limit: z.coerce.number<string | number>().int().min(1).max(1000).default(50),
  cursor: cursorSchema.optional(),
});

export function sessionRoutes(host: ServingHost<WithDashboard>) {
  const { redactor } = host;
  return createRouter()
    .openapi(
      teamRoute('get', '/sessions', 'view', {
        summary: 'Search and list sessions: the newest, the costliest or the longest first',
        request: { query: listQuery },
        responses: { 200: json(sessionListSchema) },
      }),
      async (c) => c.json(await listSessions(limitTo(host, c.var.reach), c.req.valid('query'))),
    )
    .openapi(
      teamRoute('get', '/session-count', 'view', {
        summary: 'How many sessions meet a filter',
        request: { query: sessionFilterSchema },
        responses: { 200: json(sessionCountSchema) },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const filter = storedFilter(c.req.valid('query'), redactor);
        const { count } = await traces.aggregate(filter, { count: { kind: 'sessions' } }, { signal: c.req.raw.signal });
        return c.json(count);
      },
    )
    .openapi(
      teamRoute('get', '/facets', ['dashboard', 'view'], {
        summary: 'The agents, tools, rules, tags and other labels seen lately',
        responses: { 200: json(facetsSchema) },
      }),
      async (c) => c.json(await readFacets(limitTo(host, c.var.reach).traces, c.req.raw.signal)),
    )
    .openapi(
      teamRoute('get', '/display-names', ['dashboard', 'view'], {
        summary: 'What the config calls agents, task types, tags, tools, rules and categories',
        responses: { 200: json(dashboardSchema.pick({ names: true })) },
      }),
      async (c) => {
        const limited = limitTo(host, c.var.reach);
        const names = await shownNames(limited, () => lately(limited.traces), { signal: c.req.raw.signal });
        return c.json({ names });
      },
    )
    .openapi(
      teamRoute('get', '/sessions/{id}', 'view', {
        summary: "A page of a session's turns, oldest first",
        request: { params: z.object({ id: z.string() }), query: z.object({ cursor: cursorSchema.optional() }) },
        responses: { 200: json(sessionPageSchema) },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const id =
          (await findSessionId(traces, redactor, c.req.valid('param').id)) ??
          notFound(say('No session has this id.', '没有这个 ID 的会话。'));
        const { turns, next } = await readSessionPage(traces, id, c.req.valid('query'));
        return c.json({
          id,
          turns: turns.map(({ turn }) => turnPreview(turn)),
          nextCursor: next && encodeCursor(next),
        });
      },
    )
    .openapi(
      // For anyone, since a pasted address is cleaned before its reader signs in.
      route('post', '/address-value', 'anyone', {
        summary: 'A search, user or tag in a form that keeps it out of addresses and their logs',
        request: { body: jsonBody(z.object({ name: z.enum(SEALED_NAMES), value: z.string() })) },
        responses: { 200: json(addressValueSchema) },
      }),
      async (c) => c.json(await addressValue(host, c.var.caller, c.req.valid('json'))),
    )
    .openapi(
      teamRoute('get', '/search-echo', 'view', {
        summary: 'A search as it would have been stored, for finding the step that matched',
        request: { query: z.object({ q: z.string().trim() }) },
        responses: { 200: json(searchEchoSchema) },
      }),
      (c) => {
        const { q } = c.req.valid('query');
        return c.json({ text: redactor.text(q), markers: valuesIn(q, redactor).flatMap(({ markers }) => markers) });
      },
    );
}
