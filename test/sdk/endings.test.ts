import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { divided } from '../support/part.ts';
import { stepsOf, useHarness } from './support/harness.ts';
import { listen } from './support/model-server.ts';

const harness = useHarness();

const POLICY = {
  version: '1',
  tools: { pay: { risk: 'write' } },
  risk: { write: 'allow' },
  budgets: { day: { cost: '100 CNY' } },
  approvals: { sample: 1 },
};

/** A job that spends 40 CNY. `go()` runs it, and `stay` keeps the process alive. */
const job = ({ before = '', after = '', options = '', body }) => `
  import { init, modelCall, shutdown, tool, turn } from '@navlog/sdk';
  import { writeSync } from 'node:fs';
  const say = (word) => writeSync(1, word + ' ');
  const stay = setInterval(() => {}, 1000);
  ${before}
  await init({ policy: ${JSON.stringify(POLICY)}, ${options} });
  ${after}
  const pay = tool('pay', async () => say('paid'), { cost: { amount: 40, currency: 'CNY' } });
  const go = () => turn({ input: 'Go' }, pay).catch(() => say('refused'));
  ${body}`;

/** Sends a signal from outside, and holds the event loop until it is there, so that nothing has left before. */
const signalled = (signal) =>
  `process.getBuiltinModule('node:child_process').execSync('kill -s ${signal.slice(3)} ' + process.pid);`;

let agents = 0;
async function run(parts, agent = `ending-${++agents}`) {
  const running = harness.script(job(parts), { env: { NAVLOG_AGENT: agent } });
  onTestFinished(() => void running.child.kill('SIGKILL'));
  const { code, stdout, stderr } = await running;
  expect(stderr).not.toContain('[navlog]');
  return { agent, status: running.child.signalCode ?? code, said: stdout.trim() };
}

const statusesOf = async (agent) => (await harness.turnsBy(agent)).map(({ status }) => status);

describe('five jobs of 40 CNY stay within a day’s 100', () => {
  it.each(
    divided([
      ['process.exit()', 'await go(); process.exit(3);', 3],
      ['an uncaught error', `await go(); throw new Error('Boom');`, 1],
      ['the end of the script', 'await go(); clearInterval(stay);', 0],
      ['SIGTERM', `await go(); ${signalled('SIGTERM')}`, 'SIGTERM'],
      ['SIGINT', `await go(); ${signalled('SIGINT')}`, 'SIGINT'],
    ]),
  )('when each ends with %s', async (name, body, status) => {
    const said = [];
    for (let index = 0; index < 5; index++) {
      const ended = await run({ body }, name);
      expect(ended.status).toBe(status);
      said.push(ended.said);
    }
    expect(said).toEqual(['paid', 'paid', 'refused', 'refused', 'refused']);
    expect(await harness.turnsBy(name)).toHaveLength(5);
  });

  it('when each exits inside its turn, after a model call', async () => {
    const body = `await turn({ input: 'Go' }, async () => {
      const ask = async () => modelCall({ model: 'm' }, (report) => report({ cost: { amount: 40, currency: 'CNY' } }));
      say(await ask().then(() => 'paid', () => 'refused'));
      process.exit();
    });`;
    const said = [];
    for (let index = 0; index < 5; index++) said.push((await run({ body }, 'mid-turn')).said);
    // A model call's cost is known only afterwards, so the third is the one that crosses the limit.
    expect(said).toEqual(['paid', 'paid', 'paid', 'refused', 'refused']);
  });
});

it('sends a sampled review that still waits at exit', async () => {
  const { agent } = await run({ body: 'await go(); process.exit();' });
  const { items } = await harness.collector.get('approvals', { view: 'reviews', limit: 100 });
  expect(items.filter((item) => item.agent === agent)).toMatchObject([{ tool: 'pay' }]);
});

describe('a signal', () => {
  it('leaves the finished steps, and the one that was running', async () => {
    const hang = `tool('pay', () => new Promise(() => { ${signalled('SIGTERM')} }))`;
    const { agent, status } = await run({ body: `await turn({ input: 'Go' }, () => pay().then(${hang}));` });
    const [turn] = await harness.turnsBy(agent);
    expect([status, ...stepsOf(turn, 'tool').map(({ running }) => Boolean(running))]).toEqual(['SIGTERM', false, true]);
  });

  it('that the process sends itself ends it on the spot', async () => {
    const { agent, ...ended } = await run({ body: `await go(); process.kill(process.pid); say('survived');` });
    expect([ended, await statusesOf(agent)]).toEqual([{ status: 'SIGTERM', said: 'paid' }, ['completed']]);
  });

  it('ends the process, and says what was lost, when the collector never answers', async () => {
    const silent = await listen(createServer(() => {}));
    onTestFinished(silent.close);
    const running = harness.script(job({ body: `await go(); ${signalled('SIGTERM')}` }), {
      env: { NAVLOG_ENDPOINT: silent.url },
    });
    onTestFinished(() => void running.child.kill('SIGKILL'));
    const { stderr } = await running;
    expect(running.child.signalCode).toBe('SIGTERM');
    expect(stderr).toMatch(/spans in all did not reach.*Could not send what was spent/s);
  });

  it.each([
    ['with handleSignals: false', { options: 'handleSignals: false' }],
    ['after shutdown', { after: 'await init(); await shutdown();' }],
  ])('has no listener %s', async (_name, parts) => {
    const body = `say(process.listenerCount('SIGTERM') + process.listenerCount('SIGINT')); process.exit();`;
    expect((await run({ ...parts, body })).said).toBe('0');
  });
});

describe.each(divided(['before', 'after']))('a handler added %s init keeps control', (when) => {
  const later = (work) =>
    `async () => { await new Promise((resolve) => setTimeout(resolve, 20)); await go(); ${work} }`;
  it.each([
    ['on', `process.on('SIGTERM', ${later('process.exit(7)')});`, 7, 'paid paid'],
    ['once', `process.once('SIGTERM', ${later('clearInterval(stay)')});`, 0, 'paid paid'],
    ['put first', `process.prependOnceListener('SIGTERM', ${later('process.exit(7)')});`, 7, 'paid paid'],
    [
      'that signals again once it is alone',
      `process.once('SIGTERM', ${later(`if (process.listenerCount('SIGTERM') === 0) process.kill(process.pid, 'SIGTERM')`)});`,
      'SIGTERM',
      'paid paid',
    ],
    ['signal-exit', `(await import('signal-exit')).onExit(() => void say('cleaned'));`, 'SIGTERM', 'paid cleaned'],
    ['and removed', `process.on('SIGTERM', say).off('SIGTERM', say);`, 'SIGTERM', 'paid'],
  ])('%s', async (_name, handler, status, said) => {
    const { agent, ...ended } = await run({ [when]: handler, body: `await go(); ${signalled('SIGTERM')}` });
    expect(ended).toEqual({ status, said });
    expect(await statusesOf(agent)).toEqual(said.match(/paid/g).map(() => 'completed'));
  });
});

it.each([
  ['the end of the script', 'clearInterval(stay);', 0],
  ['SIGTERM', signalled('SIGTERM'), 'SIGTERM'],
])('flushes span processors at %s', async (_name, ending, status) => {
  const before = `
    const { BatchSpanProcessor } = await import('@opentelemetry/sdk-trace');
    const exporter = { export: (spans, done) => setTimeout(() => { say(spans.at(-1).name); done({ code: 0 }); }, 20) };`;
  const options = `agent: 'batched', spanProcessors: [new BatchSpanProcessor({ exporter })]`;
  const ended = await run({ before, options, body: `await turn({ input: 'Go' }, () => 'Done'); ${ending}` });
  expect(ended).toMatchObject({ status, said: 'invoke_agent batched' });
});
