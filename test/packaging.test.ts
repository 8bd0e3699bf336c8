import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { stepsOf, useHarness, verdictsOf } from './sdk/support/harness.ts';
import { ROOT, scratchDir } from './support/collector.ts';
import { INSTALL_MS, installPacked, run, userEnv } from './support/packed.ts';

const harness = useHarness();
const dir = scratchDir();
afterAll(() => rmSync(dir, { recursive: true, force: true }));

const FILES = {
  'policy.yaml': `
version: '1'
tools: { refund: { risk: write } }
risk: { write: allow }
rules:
  - { id: too-much, tool: refund, when: "args.amount > 500 && args.order.matches('^A')", outcome: deny }
budgets:
  day: { cost: 100 CNY }
`,
  'agent.js': `
    import { init, tool, turn } from '@navlog/sdk';
    import { trace } from '@opentelemetry/api';
    const tracer = trace.getTracer('db');
    const pay = async () => { tracer.startSpan('UPDATE').end(); return 'paid'; };
    const refund = tool('refund', pay, { cost: { amount: 60, currency: 'CNY' } });
    export async function work() {
      await init({ policy: 'policy.yaml' });
      return turn({ input: 'Go' }, async () => {
        const results = [];
        for (const amount of [900, 80, 80]) results.push(await refund({ order: 'A1', amount }).catch(() => 'refused'));
        return results.join();
      });
    }`,
  'main.ts': `
    import { execSync } from 'node:child_process';
    import { trace } from '@opentelemetry/api';
    import { work } from './agent.js';
    work().then((answer: string) => {
      console.log(answer);
      const provider = { getTracer: () => ({ startSpan: () => 'own' }) };
      if (!trace.setGlobalTracerProvider(provider) || trace.getTracer('app').startSpan() !== 'own') process.exit(1);
      if (process.argv[2] !== 'signal') process.exit();
      execSync('kill ' + process.pid);
      setInterval(() => {}, 1000);
    });`,
};

function write(project, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
}

const envOf = (agent) => ({ NAVLOG_AGENT: agent, NAVLOG_ENDPOINT: harness.collector.url });

async function expectGuardedTurn(agent) {
  const turns = await harness.turnsBy(agent);
  expect(turns).toMatchObject([{ status: 'completed', answer: 'refused,paid,refused' }]);
  const turn = await harness.collector.get(`turns/${turns[0].traceId}`);
  expect(verdictsOf(turn)).toEqual(['deny too-much', expect.stringMatching(/^allow/), expect.stringMatching(/day/)]);
  expect(stepsOf(turn, 'other').map(({ name }) => name)).toEqual(['UPDATE']);
}

describe('the packed SDK', () => {
  const project = join(dir, 'app');
  beforeAll(async () => write(await installPacked('packages/sdk', project), FILES), INSTALL_MS);

  async function expectRuns(agent, program, args, cwd = project) {
    expect(await run(program, args, cwd, envOf(agent))).toEqual({ stdout: 'refused,paid,refused\n', stderr: '' });
    await expectGuardedTurn(agent);
    const ended = await run(program, [...args, 'signal'], cwd, envOf(`${agent}-signal`)).catch((error) => error);
    // tsx reports its child's signal as an exit code.
    expect([ended.signal ?? ended.code, ended.stderr]).toEqual([agent === 'tsx' ? 143 : 'SIGTERM', '']);
    await expectGuardedTurn(`${agent}-signal`);
  }

  it.each([
    ['esm', 'main.mjs'],
    ['cjs', 'main.cjs'],
  ])('works in a minified %s bundle, with no node_modules', async (format, file) => {
    const shipped = join(dir, format);
    const options = { bundle: true, platform: 'node', minify: true, format, outfile: join(shipped, file) };
    expect((await build({ entryPoints: [join(project, 'main.ts')], ...options })).warnings).toEqual([]);
    cpSync(join(project, 'policy.yaml'), join(shipped, 'policy.yaml'));
    await expectRuns(format, process.execPath, [file], shipped);
  });

  it('works under tsx', () => expectRuns('tsx', join(ROOT, 'node_modules/.bin/tsx'), ['main.ts']));
});

it('gives way to a NodeTracerProvider on an older copy of the API', { timeout: INSTALL_MS }, async () => {
  const older = ['@opentelemetry/api@1.9', '@opentelemetry/sdk-trace-node@2'];
  const project = await installPacked('packages/sdk', join(dir, 'older'), older);
  write(project, {
    'main.ts': `
      import { flush, init, turn } from '@navlog/sdk';
      import { diag, DiagConsoleLogger, DiagLogLevel, trace } from '@opentelemetry/api';
      import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
      const [own, copies] = [new InMemorySpanExporter(), new InMemorySpanExporter()];
      await init({ spanProcessors: [new SimpleSpanProcessor(copies)] });
      diag.setLogger(new DiagConsoleLogger(), DiagLogLevel.WARN);
      const tracer = trace.getTracer('db');
      turn({}, () => tracer.startSpan('first').end());
      new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(own)] }).register();
      tracer.startActiveSpan('request', (span) => {
        tracer.startSpan('second').end();
        span.end();
      });
      await flush();
      const list = (exporter: InMemorySpanExporter) =>
        exporter.getFinishedSpans().map((span) => [span.name, Boolean(span.parentSpanContext)]);
      console.log(JSON.stringify([list(copies), list(own)]));`,
  });
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022', 'main.ts'];
  await run(join(ROOT, 'node_modules/.bin/tsc'), flags, project);
  const { stdout, stderr } = await run(process.execPath, ['main.js'], project, envOf('older'));
  expect(stderr).toBe('');
  const [copies, own] = JSON.parse(stdout).map(Object.fromEntries);
  expect([copies, own]).toEqual([
    { first: true, 'invoke_agent older': false },
    { second: true, request: false },
  ]);

  // In a bundle the other copy's version cannot be read.
  const outfile = join(project, 'bundle.cjs');
  write(project, {
    'bundled.js': `
      import { init } from '@navlog/sdk';
      import { NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
      init().then(() => new NodeTracerProvider().register());`,
  });
  await build({ entryPoints: [join(project, 'bundled.js')], bundle: true, platform: 'node', outfile });
  expect((await run(process.execPath, [outfile], project, envOf('older'))).stderr).toContain('before init');
});

it('works in a Next.js production build', { timeout: INSTALL_MS }, async () => {
  const project = await installPacked('packages/sdk', join(dir, 'next'), ['next@16', 'react@19', 'react-dom@19']);
  write(project, {
    'policy.yaml': FILES['policy.yaml'],
    'agent.js': FILES['agent.js'],
    'app/refund/route.js': `
      import { work } from '../../agent.js';
      export const POST = async () => new Response(await work());`,
  });
  const next = join(project, 'node_modules/next/dist/bin/next');
  await run(process.execPath, [next, 'build'], project);

  const args = [next, 'start', '--hostname', '127.0.0.1', '--port', '0'];
  const server = spawn(process.execPath, args, { cwd: project, env: userEnv(envOf('next')) });
  onTestFinished(() => void server.kill('SIGKILL'));
  let output = '';
  server.stdout.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 60_000 }).toContain('Ready');
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(output);
  expect(await (await fetch(`${url}/refund`, { method: 'POST' })).text()).toBe('refused,paid,refused');
  server.kill('SIGTERM');
  await once(server, 'close');
  await expectGuardedTurn('next');
});
