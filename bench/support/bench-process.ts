import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const BUILT_CLI = fileURLToPath(new URL('../../bin/navlog.js', import.meta.url));

/** Only Linux tells its memory and its processor time. Elsewhere they are NaN. */
export interface BenchProcess {
  url: string;
  /** The most memory that it has held. */
  peakMemoryBytes(): number;
  memoryBytes(): number;
  /** Of all its threads. */
  cpuMs(): number;
  stop(): Promise<void>;
}

/** A server in a process of its own, once it has said where it is ready. */
export async function startBenchProcess(args: string[], env: Record<string, string> = {}): Promise<BenchProcess> {
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, NODE_OPTIONS: process.env.NODE_OPTIONS, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = (): boolean => child.kill();
  process.on('exit', kill);
  child.on('exit', () => process.off('exit', kill));
  let url: string | undefined;
  for await (const line of createInterface({ input: child.stdout })) {
    url = /ready at (\S+)/.exec(line)?.[1];
    if (url) break;
  }
  if (!url) throw new Error(`${args.join(' ')} did not start`);

  const isLinux = process.platform === 'linux';
  const read = (file: string): string => (isLinux ? readFileSync(`/proc/${child.pid}/${file}`, 'utf8') : '');
  const bytesOf = (field: RegExp): number => Number(field.exec(read('status'))?.[1]) * 1024;
  return {
    url,
    peakMemoryBytes: () => bytesOf(/VmHWM:\s*(\d+)/),
    memoryBytes: () => bytesOf(/VmRSS:\s*(\d+)/),
    cpuMs() {
      const threads = isLinux ? readdirSync(`/proc/${child.pid}/task`) : [''];
      return threads.reduce((sum, id) => sum + Number.parseInt(read(`task/${id}/schedstat`), 10) / 1e6, 0);
    },
    async stop() {
      if (child.kill()) await once(child, 'exit');
    },
  };
}
