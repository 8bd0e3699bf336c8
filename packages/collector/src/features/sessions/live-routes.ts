import { streamSSE } from 'hono/streaming';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import type { LiveEvent } from './api.ts';

const POLL_MS = 400;
/** The browser reconnects by itself. Ending the stream keeps proxies from timing it out, and checks its sign-in again. */
const STREAM_MS = 30_000;

export function liveRoutes(host: ServingHost) {
  return createRouter().openapi(
    teamRoute('get', '/live', 'view', {
      summary: 'Server-sent events that name the sessions which changed, from Last-Event-ID on',
      responses: { 200: { description: 'An event stream' } },
    }),
    async (c) => {
      const { traces, background } = limitTo(host, c.var.reach);
      const latest = (await traces.changes({}))?.id ?? 0;
      const resumeFrom = Number.parseInt(c.req.header('last-event-id') ?? '', 10);
      let lastId = resumeFrom >= 0 && resumeFrom < latest ? resumeFrom : latest;
      c.header('x-accel-buffering', 'no');
      return streamSSE(c, async (stream) => {
        await stream.write(`retry: 500\nid: ${lastId}\n\n`);
        const endMs = Date.now() + STREAM_MS;
        // Changes are read from the database, so a view on one collector sees what another stored.
        while (!stream.aborted && !background.signal.aborted && Date.now() < endMs) {
          const change = await traces.changes({}, lastId).catch(() => undefined);
          lastId = change?.id ?? lastId;
          if (change && change.sessionIds?.length !== 0) {
            const event: LiveEvent = { sessionIds: change.sessionIds };
            await stream.writeSSE({ id: String(lastId), data: JSON.stringify(event) });
          }
          await background.pause(POLL_MS);
        }
      });
    },
  );
}
