import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bundleCli } from './bundle-cli.ts';
import { cleanEnv, scratchDir } from './collector.ts';
import { startPostgres } from './postgres-server.ts';

async function recordDemo(dir: string) {
  const args = ['--conditions=navlog-source', join(import.meta.dirname, 'record-demo.ts'), join(dir, 'navlog.db')];
  await promisify(execFile)(process.execPath, args, { env: cleanEnv() });
  return dir;
}

/** Prepares what all the files of a run share. Each thing is made only when a test first asks for it. */
export default async function setup() {
  process.env.TEST_CLI = await bundleCli();

  let postgres: ReturnType<typeof startPostgres> | undefined;
  const demoDir = scratchDir();
  let demo: Promise<string> | undefined;
  const shared: Record<string, () => Promise<string>> = {
    async database() {
      // Tests that crash the database start a server of their own.
      postgres ??= startPostgres(['fsync=off', 'full_page_writes=off', 'max_connections=500']);
      return (await postgres).newDatabase();
    },
    demo() {
      demo ??= recordDemo(demoDir);
      return demo;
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
    await Promise.allSettled([demo, postgres?.then(({ stop }) => stop())]);
    rmSync(demoDir, { recursive: true });
  };
}
