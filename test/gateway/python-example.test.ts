import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { kindsOf, PHONE, verdictsOf } from '../sdk/support/harness.ts';
import { buttonOf, describeInBrowser, expectText, useSignedInPages } from '../support/browser.ts';
import { ROOT } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { describeWithPython, startPython } from '../support/python.ts';
import { useGateways } from './harness.ts';
import { usePythonCases } from './python-worker.ts';

const AGENT = 'examples/python/support_agent.py';
const args = ['--policy', join(ROOT, 'examples/python/navlog.policy.yaml')];
const REFUSAL = 'I cannot refund more than 1000.';

async function approve(page, request: string) {
  await page.goto('/approvals');
  await page.getByRole('link', { name: request }).click();
  await expectText(page).toMatch(/refund.*"B2".*400.*large-refund/s);
  await page.getByLabel('Your name').fill('Mei');
  return () => buttonOf(page, 'Approve').click();
}

/** A way to the gateway that counts connections. A client that has timed out makes a new one. */
async function countTries(gateway) {
  const counted = { url: '', tries: 0 };
  const server = createServer((socket) => {
    counted.tries++;
    pipeline(socket, connect(Number(new URL(gateway.url).port), '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(counted, { url: `http://127.0.0.1:${Object(server.address()).port}` });
}

test('the Python example has no word of Navlog', () => {
  expect(readFileSync(join(ROOT, AGENT), 'utf8')).not.toMatch(/navlog|gateway/i);
});

function suite(newDatabase) {
  const harness = useGateways(async () => ({ db: await newDatabase() }));
  const openPage = useSignedInPages();
  const run = usePythonCases(harness, 'clients');

  test('has one refund blocked, and another approved in a browser and paid once, as the replay shows', async () => {
    const gateway = await harness.start({ args });
    const agent = startPython([AGENT], { OPENAI_BASE_URL: `${gateway.url}/v1`, OPENAI_API_KEY: 'test' });
    onTestFinished(() => void agent.kill());
    const printed = [];
    createInterface(agent.stdout).on('line', (line) => printed.push(line));
    const says = ['Where is order A1?', 'Refund 5000 on order A1', 'Refund 400 on order B2'];
    const found = 'Found: {"order":"A1","status":"delivered","phone":"[masked]"}';
    const answers = [found, REFUSAL, 'Found: {"order": "B2", "refunded": 400}'];
    agent.stdin.end(says.join('\n'));

    const page = await openPage(harness.collector);
    const decide = await approve(page, says[2]);
    expect(printed).toEqual([found, REFUSAL]);
    await decide();
    expect(await agent.ended).toEqual({ code: 0, stderr: '' });
    expect(printed).toEqual([found, REFUSAL, 'Paid 400 for B2', answers[2]]);
    expect(JSON.stringify(harness.model.requests)).not.toContain(PHONE);
    await expectText(page).toContain('The agent used this approval');

    const [turns, ...others] = await harness.sessionsAfter(gateway);
    expect(others).toEqual([]);
    expect(turns).toMatchObject(says.map((input, at) => ({ input, answer: answers[at], findings: [] })));
    expect(turns.map(verdictsOf)).toEqual([['allow risk-read'], ['deny refund-limit'], ['escalate large-refund']]);
    expect(turns.map((turn) => kindsOf(turn).join(' '))).toEqual([
      'input model plan verdict tool model answer',
      'input model plan verdict answer',
      'input model plan verdict approval tool model answer',
    ]);

    await page.getByRole('link', { name: 'Open the replay' }).click();
    await expectText(page).toMatch(
      /Where is order A1\?.*Refund 5000 on order A1.*Blocked.*more than 1000.*Refund 400 on order B2.*Sent to a person.*Approved/s,
    );
    const { sessionId, traceId, steps } = turns[2];
    const shown = { approval: /Mei/, tool: /refund.*"B2".*400.*refunded/s };
    for (const [kind, text] of Object.entries(shown)) {
      await page.goto(`/sessions/${sessionId}?turn=${traceId}&step=${steps.find((step) => step.kind === kind).id}`);
      await expect.poll(() => page.getByRole('article').innerText()).toMatch(text);
    }
  });

  test.each(['chat create', 'messages create async'])(
    'is paid once when it times out and retries during the wait: %s',
    async (way) => {
      const gateway = await harness.start({ args });
      const [page, asked] = [await openPage(harness.collector), harness.model.requests.length];
      const says = ['Refund 400 on order B2'];
      const counted = await countTries(gateway);
      const talk = run('converse', counted, { way, says, results: { refund: 'paid' }, timeout: 2, max_retries: 20 });
      const decide = await approve(page, says[0]);
      await expect.poll(() => counted.tries).toBeGreaterThan(1);
      await decide();
      expect(await talk).toEqual({ answers: ['Found: paid'], ran: ['refund B2 400'] });
      expect(harness.model.requests.length - asked).toBe(2);
      const sessions = await harness.sessionsAfter(gateway);
      expect(sessions.map((turns) => turns.map((turn) => kindsOf(turn).join(' ')))).toEqual([
        ['input model plan verdict approval tool model answer'],
      ]);
    },
  );
}

describeWithPython('an unchanged Python agent', () =>
  describeInBrowser('behind the gateway', () => describeOnEachDatabase('with its records', suite)),
);
