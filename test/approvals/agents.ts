import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { cleanEnv, ROOT, type TestCollector } from '../support/collector.ts';
import { hex } from '../support/otlp.ts';

/** For a test that starts many processes. */
export const UNHURRIED = { timeout: 180_000 };

const PRELUDE = `
  import { flush, init, resume, shutdown, tool, turn } from '@navlog/sdk';
  const { endpoint, session, timeout, takesTicket, ticket } = JSON.parse(process.argv[1]);
  const say = (value) => console.log(JSON.stringify(value));
  const policy = { version: 'v1', tools: { refund: { risk: 'write' } }, approvals: { timeout } };
  await init({ agent: 'support', globalTracing: false, endpoint, policy, onTicket: takesTicket ? say : undefined });
  const refund = tool('refund', async ({ amount }) => 'paid ' + amount);
  const ask = () => turn({ session, input: 'Refund order A1' }, () => refund({ amount: 900 }).catch(() => 'Not yet.'));`;

/** The real SDK in a process of its own. `next` gives what `script` says, one value at a time. */
export function startAgent({ url }: TestCollector, script: string, given = {}) {
  const session = `s-${hex(6)}`;
  const options = JSON.stringify({ endpoint: url, session, timeout: '1h', ...given });
  const flags = ['--conditions=navlog-source', '--input-type=module', '-e', PRELUDE + script, options];
  const child = spawn(process.execPath, flags, { cwd: ROOT, env: cleanEnv(), stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(child, 'close');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const kill = async () => void (child.kill('SIGKILL') && (await ended));
  onTestFinished(kill);
  return { session, ended, kill, next: async () => JSON.parse((await lines.next()).value) };
}

/** An agent that asks, takes a ticket, answers and exits. */
export async function takeTicket(collector: TestCollector, given = {}) {
  const agent = startAgent(collector, 'await ask(); await shutdown();', { takesTicket: true, ...given });
  const ticket = await agent.next();
  await agent.ended;
  return { ticket, id: ticket.id, session: agent.session };
}

/** Another process takes the ticket up, and says what came of it. */
export async function resumeTicket(collector: TestCollector, ticket: object) {
  const script = `
    say(await resume(ticket, () => refund(JSON.parse(ticket.arguments))).catch(({ approval, rule }) => approval ?? rule));
    await shutdown();`;
  const agent = startAgent(collector, script, { ticket });
  await agent.ended;
  return agent.next();
}

/** An agent whose call waits, once its request is open and its turn shows so. */
export async function startWaiting(collector: TestCollector) {
  const agent = startAgent(collector, 'say(0); say(await ask()); await shutdown();');
  await agent.next();
  await expect.poll(() => storyOf(collector, agent.session)).toMatchObject({ approvals: ['pending'] });
  const { items } = await collector.get('approvals');
  return { ...agent, id: items.find(({ sessionId }) => sessionId === agent.session).id };
}

export const turnOf = async (collector: TestCollector, session: string) =>
  (await collector.get(`sessions/${session}`)).turns[0];

/** What the replay says of a session's first turn. */
export async function storyOf(collector: TestCollector, session: string) {
  const { status, steps, findings } = await turnOf(collector, session);
  return {
    status,
    approvals: steps.flatMap(({ kind, outcome, approver }) =>
      kind === 'approval' ? `${outcome}${approver ? ` by ${approver}` : ''}` : [],
    ),
    findings: findings.map(({ kind }) => kind),
  };
}
