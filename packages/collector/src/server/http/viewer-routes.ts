import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { compress } from 'hono/compress';
import { createRouter, notFound, type Router, requires } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { VIEWER_DIR } from '../../paths.ts';

/** The viewer holds no data, so anyone may load it. Every path that is no file gets its one page. */
export function viewerRoutes({ config }: ServingHost): Router {
  const router = createRouter();
  const files = serveStatic({ root: VIEWER_DIR });
  router.get('/assets/*', requires('anyone'), compress(), async (c) => {
    const response = (await files(c, async () => {})) ?? notFound('No such file.');
    // The name of each asset holds a hash of its content.
    response.headers.set('cache-control', 'public, max-age=31536000, immutable');
    return response;
  });
  router.get('/:file{[\\w-]+\\.(?:svg|ico|png|js)}', requires('anyone'), files);
  router.get('*', requires('anyone'), async (c) => {
    if (/^\/(api|v1)\//.test(c.req.path)) notFound('No such route. They are listed at /api/v1/openapi.json.');
    const page = await readFile(join(VIEWER_DIR, 'index.html'), 'utf8');
    return c.html(page.replace('<base href="/"', `<base href="${config.base_path}/"`));
  });
  return router;
}
