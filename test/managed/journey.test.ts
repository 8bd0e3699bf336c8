import { rmSync } from 'node:fs';
import { flush, init, shutdown, tool, turn } from '@navlog/sdk';
import { OpenAI } from 'openai';
import { expect, onTestFinished, test } from 'vitest';
import { startModelServer } from '../sdk/support/model-server.ts';
import { describeInBrowser, expectText } from '../support/browser.ts';
import { scratchDir } from '../support/collector.ts';
import { startGateway } from '../support/gateway.ts';
import { banner, button, card, confirmed, dialog, editor, policyText, textOf, useTeam } from './page-helpers.ts';

const AGENT = 'refund-desk';
const REASON = 'Refunds go out twice';
const MESSAGE = 'Refunds are back this afternoon.';
const IN_TIME = { timeout: 5000, interval: 200 };

describeInBrowser('an incident, handled from the viewer', () => {
  const team = useTeam({
    root: '--role admin',
    ann: `--role publisher --agent ${AGENT}`,
    eve: '--role publisher --agent hiring',
    guard: '--role ingest',
  });

  /** An SDK agent and a gateway that follow the collector. The function has each try a refund of 200, and gives what came of it. */
  async function startAgents(): Promise<() => Promise<string[]>> {
    const [endpoint, token] = [team.collector.url, team.tokens.guard];
    const [sdkCache, gatewayCache] = [scratchDir(), scratchDir()];
    const model = await startModelServer();
    const env = { NAVLOG_TOKEN: token, NAVLOG_POLICY_CACHE: gatewayCache };
    const gateway = await startGateway({
      upstream: model.url,
      endpoint,
      agent: AGENT,
      args: ['--policy', 'managed'],
      env,
    });
    onTestFinished(async () => {
      await Promise.all([gateway.stop(), shutdown()]);
      model.close();
      for (const dir of [sdkCache, gatewayCache]) rmSync(dir, { recursive: true });
    });
    await init({ agent: AGENT, endpoint, token, policy: 'managed', policyCache: sdkCache, globalTracing: false });

    const refund = tool('refund', async (_: { amount: number }) => 'refunded');
    const inSdk = (): Promise<string> =>
      turn({ input: 'Refund A1' }, () => refund({ amount: 200 }).catch((error) => error.message));
    const client = new OpenAI({ baseURL: `${gateway.url}/v1`, apiKey: 'test', maxRetries: 0 });
    async function atGateway(): Promise<string> {
      model.queue({ calls: [{ id: crypto.randomUUID(), name: 'refund', args: { amount: 200 } }] });
      const { choices } = await client.chat.completions.create({
        model: 'gpt-4o-mini',
        messages: [{ role: 'user', content: `Refund ${crypto.randomUUID()}` }],
        tools: [{ type: 'function', function: { name: 'refund' } }],
      });
      return choices[0].message.tool_calls ? 'refunded' : choices[0].message.content;
    }
    return () => Promise.all([inSdk(), atGateway()]);
  }

  test('a stricter policy, its rollback and a pause reach running agents, and another team sees none of it', {
    timeout: 180_000,
  }, async () => {
    await team.enforce(AGENT, policyText('lenient-1', 1000));
    await team.enforce('hiring', policyText('hiring-1', 1));
    const tryRefunds = await startAgents();
    const bothGet = (result: string) => expect.poll(tryRefunds, IN_TIME).toEqual([result, result]);
    await bothGet('refunded');

    const page = await team.open('ann', '/policies');
    await textOf(card(page, 'Running agents')).toMatch(
      /1 SDK process\s+lenient-1\s+Up to date\s+1 gateway\s+lenient-1\s+Up to date/,
    );
    await card(page, 'Managed policies').getByRole('link', { name: AGENT }).click();
    await expect.poll(() => editor(page).inputValue()).toContain('lenient-1');
    await editor(page).fill(policyText('strict-2', 100));
    await flush();
    await team.collector.settle();
    await button(page, 'Run the back-test').click();
    await expectText(page).toMatch(/Compared with version lenient-1.*Newly blocked\s+[1-9]/s);

    await confirmed(page, 'Enforce…', 'Enforce', 'Stop the large ones');
    await bothGet('That is too much.');
    await textOf(card(page, 'Running processes')).toMatch(/(strict-2\s+Up to date.*){2}/s);

    await confirmed(page, 'Roll back to lenient-1…', 'Roll back');
    await bothGet('refunded');
    await expect.poll(() => editor(page).inputValue()).toBe(policyText('lenient-1', 1000));

    await button(page, 'Pause agent').click();
    await dialog(page).getByLabel('Tool').fill('refund');
    await dialog(page).getByLabel('Reason').fill(REASON);
    await dialog(page).getByLabel('Message for users').fill(MESSAGE);
    await textOf(dialog(page)).toContain('2 running processes will obey');
    await button(dialog(page), 'Pause now').click();
    await textOf(banner(page)).toMatch(/Paused: refund for refund-desk\s+Refunds go out twice\s+ann/);
    await bothGet(MESSAGE);
    await flush();
    await team.collector.settle();
    await expectHiddenFromEve();

    await confirmed(page, 'Resume', 'Resume');
    await bothGet('refunded');
    await banner(page).waitFor({ state: 'detached' });
    const log = await team.open('root', '/audit?actor=ann');
    await expectText(log).toMatch(
      /Lifted a pause.*Started a pause.*Tool refund.*Rolled a policy back.*Version lenient-1.*Enforced a policy.*Version strict-2/s,
    );
  });

  /** Neither her pages nor the answers behind them name anything of the incident. */
  async function expectHiddenFromEve(): Promise<void> {
    const secrets = new RegExp(['lenient-1', 'strict-2', 'Stop the large', REASON, MESSAGE, '"ann"'].join('|'));
    const page = await team.open('eve', '/policies');
    for (const [path, whenLoaded] of [
      ['/policies', /hiring-1.*No agent has run.*Nothing is paused/s],
      [`/policies/managed?agent=${AGENT}`, /Nothing yet.*No running process.*but not publish it/s],
      ['/policies/backtest', /No back-test has been run/],
      ['/sessions', /0 sessions.*Record your first session/s],
    ] as const) {
      await Promise.all([page.waitForResponse(/api\/v1\/pauses/), page.goto(path)]);
      await expectText(page).toMatch(whenLoaded);
      expect(await page.locator('body').textContent()).not.toMatch(secrets);
      expect(await banner(page).count()).toBe(0);
    }

    const { history } = await team.read(AGENT);
    const { versions } = await team.collector.get('policies');
    const { sessions } = await team.collector.get('sessions');
    const paths = [
      ...[
        'managed-policies',
        'running-agents',
        'pauses',
        'pauses?lifted=true',
        'policies',
        'facets',
        'sessions',
        'dashboard',
        'audit',
      ],
      `managed-policy?agent=${AGENT}`,
      ...history.map(({ textId }) => `managed-policy/texts/${textId}`),
      ...versions.map(({ id }) => `policies/${id}`),
      ...sessions.map(({ id }) => `sessions/${encodeURIComponent(id)}`),
    ];
    for (const path of paths) {
      const answer = await (await page.request.get(`/api/v1/${path}`)).text();
      expect(answer, path).not.toMatch(secrets);
      if (!path.includes(AGENT)) expect(answer, path).not.toContain(AGENT);
    }
  }
});
