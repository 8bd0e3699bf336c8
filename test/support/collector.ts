import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { exportRequest } from './otlp.ts';
import { clockFlags } from './shift-clock.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Node's arguments for running the command line: the run's bundle of it, or outside Vitest its source. */
export const CLI = [
  // The collector sets this flag as it starts. V8 drops compiled code that was cached under other flags.
  '--no-allocation-site-pretenuring',
  '--conditions=navlog-source',
  process.env.TEST_CLI ?? join(ROOT, 'packages/collector/src/main.ts'),
];

export const scratchDir = () => mkdtempSync(join(tmpdir(), 'navlog-test-'));

/** The developer's own Navlog settings must not reach a test. */
export const cleanEnv = (extra = {}) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NAVLOG_'))),
  NODE_COMPILE_CACHE: join(ROOT, '.navlog/compile-cache'),
  NODE_NO_WARNINGS: '1',
  ...extra,
});

/** Runs one command to its end. */
export async function navlog(args: string[], { cwd = tmpdir(), env = {}, input = '' } = {}) {
  const child = spawn(process.execPath, [...clockFlags(), ...CLI, ...args], { cwd, env: cleanEnv(env) });
  child.stdin.on('error', () => {}).end(input);
  const read = async (stream: Readable) => Buffer.concat(await stream.toArray()).toString();
  const [stdout, stderr, [code]] = await Promise.all([read(child.stdout), read(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

export const secretIn = (output: string) => /#secret=(\w+)/.exec(output)?.[1];

export interface CollectorOptions {
  /** A path or a PostgreSQL URL. By default, a new SQLite file. */
  db?: string;
  /** The config file's text, or its content as an object. */
  config?: string | object;
  args?: string[];
  env?: Record<string, string>;
  /** Sent with `fetch`, `get`, `post` and `send`. Without it they send the run's secret, if the collector printed one. */
  token?: string;
  /** The program and arguments that stand for `navlog`. */
  command?: string[];
}

/** A real collector in a process of its own, on a free loopback port, with a scratch folder. */
export class TestCollector {
  dir = scratchDir();
  db: string;
  url = '';
  output = '';
  token?: string;
  /** What this run printed, if it is open. For a call with no credential, use the global `fetch`. */
  secret?: string;
  child!: ChildProcessWithoutNullStreams;
  #options: CollectorOptions;

  constructor(options: CollectorOptions) {
    this.#options = options;
    this.db = options.db ?? join(this.dir, 'navlog.db');
    this.token = options.token;
    const { config = '' } = options;
    writeFileSync(join(this.dir, 'config.yaml'), typeof config === 'string' ? config : JSON.stringify(config));
  }

  /** Started again, it keeps its database and its port. */
  async start(args = this.#options.args ?? []) {
    const port = this.url ? new URL(this.url).port : '0';
    const [program = '', ...leading] = this.#options.command ?? [process.execPath, ...clockFlags(), ...CLI];
    const flags = ['serve', '--port', port, '--db', this.db, '--config', 'config.yaml', ...args];
    this.child = spawn(program, [...leading, ...flags], { cwd: this.dir, env: cleanEnv(this.#options.env) });
    const from = this.output.length;
    this.url = await new Promise((resolve, reject) => {
      const onData = (text: string) => {
        this.output += text;
        const ready = /ready at (\S+).*\n/.exec(this.output.slice(from));
        if (ready?.[1]) resolve(ready[1].replace('0.0.0.0', '127.0.0.1'));
      };
      for (const stream of [this.child.stdout, this.child.stderr]) stream.setEncoding('utf8').on('data', onData);
      this.child.on('close', () => reject(new Error(`The collector did not start: ${this.output.slice(from)}`)));
    });
    this.secret = secretIn(this.output.slice(from));
    return this;
  }

  /** Opening it signs a browser in. `path` is the page to land on. */
  signInLink(path = '/') {
    return `${this.url}${path}#secret=${this.secret}`;
  }

  /** A first start, which leaves no files behind if it fails. */
  startOrRemove() {
    return this.start().catch(async (error) => {
      await this.stop();
      throw error;
    });
  }

  /** Ends the process, keeps its files, and returns its exit code. */
  async kill(signal: NodeJS.Signals = 'SIGTERM') {
    const { child } = this;
    if (child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, 'close');
    }
    return child.exitCode;
  }

  /** Ends the process and removes its files. */
  async stop() {
    await this.kill();
    rmSync(this.dir, { recursive: true, force: true });
  }

  [Symbol.asyncDispose]() {
    return this.stop();
  }

  /** Runs a command against this collector's database and config. */
  navlog(args: string[], input = '') {
    const flags = ['--db', this.db, '--config', 'config.yaml'];
    return navlog([...args, ...flags], { cwd: this.dir, env: this.#options.env, input });
  }

  fetch(path: string, init: RequestInit = {}) {
    const credential = this.token ?? this.secret;
    const authorization: Record<string, string> = credential ? { authorization: `Bearer ${credential}` } : {};
    return fetch(this.url + path, { ...init, headers: { ...authorization, ...init.headers } });
  }

  /** `path` is under /api/v1/. Throws unless the answer is a success. */
  get(path: string, query = {}) {
    return this.#json(`/api/v1/${path}?${new URLSearchParams(query)}`, {});
  }

  post(path: string, body: unknown, method = 'POST') {
    return this.#json(`/api/v1/${path}`, jsonRequest(JSON.stringify(body), method));
  }

  /** Exports OTLP/JSON spans, and throws unless they are acknowledged. */
  send(spans: object[]) {
    return this.#json('/v1/traces', jsonRequest(exportRequest(spans)));
  }

  /** Waits until lists and totals show all that was acknowledged. */
  async settle() {
    for (const deadline = Date.now() + 30_000; Date.now() < deadline; ) {
      if (/^navlog_pending_traces 0$/m.test(await (await this.fetch('/metrics')).text())) return;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    throw new Error('Traces are still waiting to be projected');
  }

  /** Its output and the bytes of its files, for checking that a value is in none of them. */
  writtenBytes() {
    const files = readdirSync(this.dir).map((name) => readFileSync(join(this.dir, name)));
    return Buffer.concat([Buffer.from(this.output), ...files]);
  }

  async #json(path: string, init: RequestInit) {
    const response = await this.fetch(path, init);
    const text = await response.text();
    if (!response.ok) throw new Error(`${init.method ?? 'GET'} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }
}

const jsonRequest = (body: string, method = 'POST') => ({
  method,
  body,
  headers: { 'content-type': 'application/json' },
});

export const startCollector = (options: CollectorOptions = {}) => new TestCollector(options).startOrRemove();
