import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { AGENTS, bareEnv, run, writeEntry } from './project.ts';

/** Builds one Next.js application with a route for each agent, and serves it on a free loopback port. */
export async function startNext(project, env) {
  const next = join(project, 'node_modules/next/dist/bin/next');
  for (const agent of AGENTS) writeEntry(project, 'route', agent, `app/${agent}/route.js`);
  await run(process.execPath, [next, 'build'], { cwd: project, env: bareEnv(project) });

  const child = spawn(process.execPath, [next, 'start', '--hostname', '127.0.0.1', '--port', '0'], {
    cwd: project,
    env,
  });
  const closed = once(child, 'close');
  let output = '';
  const url = await new Promise((resolve, reject) => {
    const onData = (text) => {
      output += text;
      if (output.includes('Ready')) resolve(/http:\/\/127\.0\.0\.1:\d+/.exec(output)[0]);
    };
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', onData);
    closed.then(() => reject(new Error(`Next.js did not start: ${output}`)));
  });
  return {
    output: () => output,
    async ask(agent) {
      const from = output.length;
      const response = await fetch(`${url}/${agent}`, { method: 'POST' });
      if (!response.ok) throw new Error(`The route answered ${response.status}: ${output.slice(from)}`);
      return response.json();
    },
    async stop() {
      child.kill('SIGKILL');
      await closed;
    },
  };
}
