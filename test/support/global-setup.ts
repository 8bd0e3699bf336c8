import { once } from 'node:events';
import { createServer } from 'node:http';
import { bundleCli } from './bundle-cli.ts';
import { startPostgres } from './postgres-server.ts';

/** Prepares what all the files of a run share. Each server starts only when a test first asks for it. */
export default async function setup() {
  process.env.TEST_CLI = await bundleCli();

  let postgres: ReturnType<typeof startPostgres> | undefined;
  const shared: Record<string, () => Promise<string>> = {
    async database() {
      // Tests that crash the database start a server of their own.
      postgres ??= startPostgres(['fsync=off', 'full_page_writes=off', 'max_connections=500']);
      return (await postgres).newDatabase();
    },
  };

  const server = createServer((request, response) => {
    shared[request.url.slice(1)]().then(
      (answer) => response.end(answer),
      (error) => response.writeHead(500).end(String(error)),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.env.TEST_SHARED_URL = `http://127.0.0.1:${server.address().port}`;

  return async () => {
    server.close();
    await (await postgres)?.stop();
  };
}
