import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { BUILT_CLI, startBenchProcess } from './bench-process.ts';
import { sendLoad } from './load/send.ts';

export const BASELINE = fileURLToPath(new URL('baseline-server.ts', import.meta.url));

export interface BenchCollector {
  url: string;
  db: string;
  /** JSON from a path under /api/v1/. */
  get<T = unknown>(path: string, query?: Record<string, string>): Promise<T>;
  /** Waits until lists and totals show all that was acknowledged. */
  settle(): Promise<void>;
  /** The most memory that the process has held. Only Linux tells. */
  peakMemoryBytes(): number;
  /** The processor time that it has used. */
  cpuMs(): number;
  /** A new token, after which `get` and `settle` are refused. */
  token(role: string): string;
  /** Stops it, removes its files, and returns the bytes that they took. */
  stop(): Promise<number>;
}

/** The built collector, or the baseline, in a process of its own with a scratch database. */
export async function startBenchCollector(
  options: { program?: string; db?: string; nodeOptions?: string } = {},
): Promise<BenchCollector> {
  const dir = mkdtempSync(join(tmpdir(), 'navlog-bench-'));
  const { program = BUILT_CLI, db = join(dir, 'navlog.db') } = options;
  const env = {
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${options.nodeOptions ?? ''}`,
    NAVLOG_REDACTION_KEY: 'the key of every benchmark',
  };
  const { url, peakMemoryBytes, cpuMs, stop } = await startBenchProcess(
    [program, 'serve', '--port', '0', '--db', db],
    env,
  );

  return {
    url,
    db,
    async get<T>(path: string, query: Record<string, string> = {}): Promise<T> {
      const response = await fetch(`${url}/api/v1/${path}?${new URLSearchParams(query)}`);
      if (!response.ok) throw new Error(`GET ${path}: ${response.status} ${await response.text()}`);
      return response.json();
    },
    async settle() {
      while (!/^navlog_pending_traces 0$/m.test(await (await fetch(`${url}/metrics`)).text())) await sleep(10);
    },
    peakMemoryBytes,
    cpuMs,
    token(role) {
      const args = [program, 'token', 'create', role, '--role', role, '--db', db];
      return execFileSync(process.execPath, args, { env, encoding: 'utf8', stdio: 'pipe' }).trim();
    },
    async stop() {
      await stop();
      const bytes = readdirSync(dir).reduce((sum, name) => sum + statSync(join(dir, name)).size, 0);
      rmSync(dir, { recursive: true });
      return bytes;
    },
  };
}

/** How many spans the large benchmarks hold. A smaller BENCH_SPANS gives a quick look. */
export const LARGE_SPANS = Number(process.env.BENCH_SPANS ?? 1_000_000);

/** Sends 30 days of load, with progress. */
export async function fillCollector(
  collector: BenchCollector,
  spans = LARGE_SPANS,
): Promise<{ spans: number; seconds: number }> {
  const onRound = (sent: number): void =>
    console.error(`  filling: ${sent.toLocaleString('en')} of ${spans.toLocaleString('en')} spans`);
  const sent = await sendLoad(collector.url, { spans, days: 30 }, onRound);
  await collector.settle();
  return sent;
}
