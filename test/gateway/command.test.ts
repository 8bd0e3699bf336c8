import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { listen } from '../sdk/support/model-server.ts';
import { navlog, scratchDir } from '../support/collector.ts';
import { startGateway } from '../support/gateway.ts';
import { ask, CHAT, call, open, REFUND, REPLY, replyOf, usePort } from './port-harness.ts';

const port = usePort();
const dir = scratchDir();
afterAll(() => rmSync(dir, { recursive: true, force: true }));

function write(name: string, text: string) {
  writeFileSync(join(dir, name), text);
  return join(dir, name);
}

test('a bad start is one line that names the cause, and no secret', async () => {
  const { url } = port.upstream;
  const rule = "{ id: a, tool: '*', when: 'isVip(user)', outcome: deny }";
  const policy = write('good.yaml', "version: '1'");
  const cases = [
    [['--upstream', 'ann:hushed@127.0.0.1'], '--upstream must be an address'],
    [['--upstream', url.replace('//', '//ann:hushed@')], 'no user or password'],
    [['--endpoint', 'hushed'], '--endpoint must be an address'],
    [['--port', new URL(url).port], 'is in use'],
    [['--host', '0.0.0.0'], '--require-token'],
    [['--require-token', 'hushed'], '16 or more'],
    [['--policy', 'none.yaml'], 'Cannot read the policy'],
    [['--policy', write('own.yaml', `version: '1'\nrules: [${rule}]`)], '"isVip". The gateway cannot call'],
    [['--policy', policy, '--prices', write('bad.yaml', 'model: []')], 'bad.yaml:1'],
  ];
  const common = ['gateway', '--upstream', url, '--endpoint', port.collector.url, '--port', '0'];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await navlog([...common, ...args], { cwd: dir });
    expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(/^error: .*\n$/)]);
    expect(stderr).toContain(cause);
    expect(stderr).not.toContain('hushed');
  }
});

test('it serves an HTTPS upstream, counts your own prices, and loads no database', async () => {
  const [key, cert] = [join(dir, 'key.pem'), join(dir, 'cert.pem')];
  const make =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...make.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const refund = replyOf({ role: 'assistant', tool_calls: [REFUND] });
  const server = await listen(
    createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) => response.end(refund)),
  );
  onTestFinished(server.close);
  const upstream = server.url.replace('http', 'https');
  const untrusting = await port.start({ upstream: new URL(upstream) });
  expect((await untrusting.call(CHAT, { body: ask() })).error.message).toContain('SELF_SIGNED');

  const hook = `process.getBuiltinModule('module').registerHooks({ load(url, context, next) {
    const loaded = next(url, context);
    if (/better-sqlite3|kysely|hono/.test(url + String(loaded.source).match(/^\\/\\/ node_modules.*/gm))) console.error('Loaded', url);
    return loaded;
  } })`;
  await using gateway = await startGateway({
    upstream,
    endpoint: port.collector.url,
    policy: {
      version: '1',
      tools: { refund: { risk: 'write' } },
      risk: { write: 'allow' },
      budgets: { turn: { cost: '1 USD' } },
    },
    args: ['--prices', write('prices.yaml', 'tools: { refund: { amount: 2, currency: usd } }')],
    env: { NODE_EXTRA_CA_CERTS: cert, NODE_OPTIONS: `--require ${write('hook.cjs', hook)}` },
  });
  const { status, text } = await call(gateway.url, CHAT, { body: ask() });
  expect([status, JSON.parse(text).choices[0].message.tool_calls]).toEqual([200, undefined]);
  expect(await gateway.stop()).toBe(0);
  expect(gateway.output).toMatch(/^Navlog gateway is ready at http:\/\/127.0.0.1:\d+ /);
  expect(gateway.output).toContain(`OPENAI_BASE_URL=${gateway.url}/v1 `);
  expect(gateway.output).not.toContain('Loaded');
});

test('it warns of a collector that refuses its token, and says what was lost', async () => {
  port.answer(({ url }, response) => (url === CHAT ? response.end(REPLY) : response.writeHead(401).end()));
  const { url } = port.upstream;
  await using gateway = await startGateway({ upstream: url, endpoint: url, env: { NAVLOG_TOKEN: 'hushed' } });
  expect((await call(gateway.url, `${CHAT}`, { body: ask(), headers: { 'x-api-key': 'hushed' } })).text).toBe(REPLY);
  expect(await gateway.stop()).toBe(1);
  expect(gateway.output).toMatch(/refuses NAVLOG_TOKEN.*did not reach the collector/s);
  expect(gateway.output).not.toContain('hushed');
});

test('it warns of a collector that is down, and a second Ctrl-C ends it at once', async () => {
  const arrived = new Promise((resolve) => {
    port.answer((request) => (request.url === CHAT ? resolve() : request.socket.destroy()));
  });
  const { url } = port.upstream;
  await using gateway = await startGateway({ upstream: url, endpoint: url });
  open(gateway.url, CHAT).end(ask());
  await arrived;
  gateway.child.kill('SIGINT');
  await expect.poll(() => gateway.output).toMatch(/cannot be reached.*Ctrl-C again/s);
  gateway.child.kill('SIGINT');
  expect(await once(gateway.child, 'exit')).toEqual([null, 'SIGINT']);
});
