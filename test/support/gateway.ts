import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, cleanEnv, scratchDir } from './collector.ts';

export interface GatewayOptions {
  upstream: string;
  /** The collector's address. */
  endpoint: string;
  agent?: string;
  /** The policy file's text, or its content as an object. */
  policy?: string | object;
  args?: string[];
  env?: Record<string, string>;
  /** The program and its first arguments, in place of the source. */
  command?: string[];
}

/** A real `navlog gateway` in a process of its own, on a free loopback port. */
export async function startGateway(options: GatewayOptions) {
  const { upstream, endpoint, agent = 'test', policy, args = [], env, command = [process.execPath, ...CLI] } = options;
  const dir = scratchDir();
  const flags = ['gateway', '--port', '0', '--upstream', upstream, '--endpoint', endpoint, '--agent', agent, ...args];
  if (policy) {
    writeFileSync(join(dir, 'policy.yaml'), typeof policy === 'string' ? policy : JSON.stringify(policy));
    flags.push('--policy', 'policy.yaml');
  }
  const child = spawn(command[0], [...command.slice(1), ...flags], { cwd: dir, env: cleanEnv(env) });
  const closed = once(child, 'close').finally(() => rmSync(dir, { recursive: true, force: true }));
  /** Ends the process, which first sends what it has recorded, and gives its exit code. */
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return (await closed)[0];
  };
  const gateway = { url: '', output: '', child, stop, [Symbol.asyncDispose]: stop };
  gateway.url = await new Promise((resolve, reject) => {
    const onData = (text: string) => {
      gateway.output += text;
      const [, url] = /ready at (\S+).*\n/.exec(gateway.output) ?? [];
      if (url) resolve(url);
    };
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', onData);
    closed.then(() => reject(new Error(`The gateway did not start: ${gateway.output}`)));
  });
  return gateway;
}
