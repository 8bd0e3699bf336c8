import { z } from 'zod';
import { createRouter, json, notFound, type Router, requires } from '../../host/router.ts';
import type { Services } from '../../host/services.ts';
import { cursorSchema, encodeCursor } from '../../model/cursor.ts';
import { turnFilterSchema } from '../../model/filter.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { searchQuery } from '../../pipeline/search/search-query.ts';
import { listSessions } from '../../store/sql/read/list-sessions.ts';
import { findSessionId, readSessionPage } from '../../store/sql/read/read-turns.ts';
import { searchEchoSchema, sessionListSchema, sessionPageSchema } from './api.ts';
import { turnPreview } from './turn-preview.ts';

const searchText = z.string().trim().max(1000);

const listQuery = turnFilterSchema.extend({
  q: searchText.optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: cursorSchema.optional(),
});

export function sessionRoutes(services: Services): Router {
  const { db, redactor } = services;
  return createRouter()
    .openapi(
      {
        method: 'get',
        path: '/sessions',
        summary: 'Search and list sessions, newest first',
        middleware: requires('view'),
        request: { query: listQuery },
        responses: { 200: json(sessionListSchema) },
      },
      async (c) => {
        const { q, limit, cursor, ...filter } = c.req.valid('query');
        const text = q ? searchQuery(q, redactor) : undefined;
        return c.json(await listSessions(db, { filter: storedFilter(filter, redactor), text, limit, cursor }));
      },
    )
    .openapi(
      {
        method: 'get',
        path: '/sessions/{id}',
        summary: "A page of a session's turns, oldest first",
        middleware: requires('view'),
        request: { params: z.object({ id: z.string() }), query: z.object({ cursor: cursorSchema.optional() }) },
        responses: { 200: json(sessionPageSchema) },
      },
      async (c) => {
        const id =
          (await findSessionId(db.read, redactor, c.req.valid('param').id)) ?? notFound('No session has this id.');
        const { turns, next } = await readSessionPage(services, id, c.req.valid('query'));
        return c.json({
          id,
          turns: turns.map(({ turn }) => turnPreview(turn)),
          nextCursor: next && encodeCursor(next),
        });
      },
    )
    .openapi(
      {
        method: 'get',
        path: '/search-echo',
        summary: 'A search as it would have been stored, for finding the step that matched',
        middleware: requires('view'),
        request: { query: z.object({ q: searchText }) },
        responses: { 200: json(searchEchoSchema) },
      },
      (c) => {
        const { q } = c.req.valid('query');
        return c.json({ text: redactor.text(q), markers: redactor.markersFor(q) });
      },
    );
}
