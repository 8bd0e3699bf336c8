import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { navlog, startCollector } from '../support/collector.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';

const attributesOf = (tags: object) =>
  Object.fromEntries(Object.entries(tags).map(([key, value]) => [`decision.tag.${key}`, value]));

function tagged(session: string, tags: object, outcome = 'deny', laterSeconds = 0) {
  const turn = newTurn({ session, startMs: Date.now() - 60_000 + 1000 * laterSeconds });
  const verdict = turn.verdict(outcome, { rule: 'limit', tool: 'refund' });
  return [verdict, turn.root('Refund it', 'Done', attributesOf(tags))];
}

const found = async (collector, ...tags: string[]) =>
  (
    await collector.get(
      'sessions',
      tags.map((tag) => ['tag', tag]),
    )
  ).sessions
    .map(({ id }) => id)
    .sort();

test('tags come from any span or the resource, the outermost first, within their bounds', async () => {
  await using collector = await startCollector();
  const turn = newTurn({ session: 'nested' });
  const spans = [
    turn.tool('lookup', {}, attributesOf({ tenant: 'inner', seats: 12, beta: true })),
    turn.root('Hello', 'Hi', attributesOf({ tenant: 'outer', 渠道: '微信', note: 'long '.repeat(100) })),
  ];
  const body = exportRequest(spans, {
    'service.name': 'shop',
    ...attributesOf({ tenant: 'resource', release: '2.4' }),
  });
  await collector.fetch('/v1/traces', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  const many = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`k${index}`, 'v']));
  await collector.send([
    ...tagged('many', many),
    ...tagged('odd', { 'two words': 'x', list: { arrayValue: { values: [] } }, ok: '' }),
  ]);
  await collector.settle();

  const [nested, crowded, odd] = await Promise.all(
    ['nested', 'many', 'odd'].map(async (id) => (await collector.get(`sessions/${id}`)).turns[0]),
  );
  const note = expect.stringMatching(/^(long ){32}…\[truncated 339 characters\]$/);
  expect(nested.tags).toEqual({ tenant: 'outer', 渠道: '微信', note, seats: '12', beta: 'true', release: '2.4' });
  expect([Object.keys(crowded.tags).length, odd.tags]).toEqual([16, { ok: '' }]);
  expect([nested, crowded, odd].map(({ warnings }) => warnings.includes('lost_tags'))).toEqual([false, true, true]);

  for (const tags of [
    ['渠道:微信', 'release=2.4', 'tenant: outer'],
    [`note:${'long '.repeat(100)}`],
    [`note:${nested.tags.note}`],
  ])
    expect(await found(collector, ...tags)).toEqual(['nested']);
  expect(await found(collector, 'tenant:inner')).toEqual([]);
  expect((await collector.get('sessions', { q: '微信' })).sessions).toMatchObject([
    { id: 'nested', tags: nested.tags },
  ]);
  await collector.send(['2.3', '2.4.1'].flatMap((release, later) => tagged('upgraded', { release }, 'deny', later)));
  await collector.settle();
  expect((await collector.get('sessions', { tag: 'release:2.4.1' })).sessions[0].tags).toEqual({ release: '2.4.1' });
  expect((await collector.navlog(['show', 'nested'])).stdout).toContain('渠道:微信');
  await expect(found(collector, 'acme')).rejects.toThrow(/400 .*tag: must be KEY:VALUE/);
});

test.each(['standard', 'no_content'])(
  'at the %s level a tag is redacted, found by its own value, and erased',
  async (level) => {
    const config = level === 'no_content' ? { redaction: { level } } : {};
    await using collector = await startCollector({ config });
    const secrets = { owner: 'mei.lin@example.com', customer_name: 'Zhang Weiming', password: 'hunter2-hunter2' };
    await collector.send([...tagged('mine', { tenant: 'acme', ...secrets }), ...tagged('other', { tenant: 'acme' })]);
    await collector.settle();

    const { tags } = (await collector.get('sessions/mine')).turns[0];
    expect(tags.tenant).toBe('acme');
    for (const [key, value] of Object.entries(secrets)) {
      expect(tags[key]).toMatch(/^\[\w+:\w{10}\]$/);
      for (const spelling of [value, tags[key]]) expect(await found(collector, `${key}:${spelling}`)).toEqual(['mine']);
      const csv = await (
        await collector.fetch(`/api/v1/dashboard.csv?${new URLSearchParams({ tag: `${key}:${value}` })}`)
      ).text();
      expect([csv.includes(value), csv.includes(`"tag: ${key}:${tags[key]}"`)]).toEqual([false, true]);
      expect(collector.writtenBytes().includes(value)).toBe(false);
    }

    // Tags outlive retention, so erasure must find them where nothing else is left.
    await collector.kill();
    await collector.start(['--retention', '1s']);
    await expect.poll(() => collector.get('session-count')).toEqual({ total: 2, expired: 2 });
    expect(await collector.post('erasures', { value: secrets.owner, confirm: true })).toMatchObject({
      sessionIds: ['mine'],
    });
    expect(collector.writtenBytes().includes(tags.owner)).toBe(false);
  },
);

test('tags narrow the dashboard, the command line, back-tests and alerts', async () => {
  const rule = (id: string, tag: unknown) => ({
    id,
    type: 'count',
    where: { tag, outcome: 'deny' },
    at_least: 1,
    window: '1h',
  });
  const config = {
    dashboard: { tags: { 'tenant:acme': { en: 'Acme Ltd', zh: '顶点公司' }, 'owner=mei@example.com': 'Mei' } },
    alerts: {
      check_every: '1s',
      rules: [
        rule('both', { tenant: 'acme', beta: true }),
        rule('owner', 'owner:mei@example.com'),
        rule('nobody', ['tenant:none', '13812345679:vip']),
      ],
    },
  };
  await using collector = await startCollector({ config });
  await collector.send([
    ...tagged('s-1', { tenant: 'acme', beta: true }),
    ...tagged('s-2', { tenant: 'acme' }),
    ...tagged('s-3', { tenant: 'acme' }, 'allow'),
    ...tagged('s-4', { tenant: 'zen', owner: 'mei@example.com' }),
    ...tagged('s-5', { tenant: 'zen' }, 'allow'),
  ]);
  await collector.settle();

  const { current, breakdowns } = await collector.get('dashboard', { tag: 'tenant:acme' });
  expect([current.turns, breakdowns.tag.map(({ name, deny }) => `${name} ${deny}`)]).toEqual([
    3,
    ['tenant:acme 2', 'beta:true 1'],
  ]);
  expect((await collector.get('facets')).tag).toEqual([
    'beta:true',
    expect.stringMatching(/^owner:\[email:/),
    'tenant:acme',
    'tenant:zen',
  ]);
  expect(await (await collector.fetch('/api/v1/dashboard.csv?lang=zh')).text()).toContain(
    '"标签","tenant:acme","顶点公司"',
  );
  const stats = await collector.navlog(['stats', '--tag', 'tenant:acme', '--tag', 'beta=true']);
  expect(stats.stdout).toMatch(/, 1 session\n[\s\S]*Sessions {2}Tag\n.* beta:true\n/);

  const policy = join(collector.dir, 'policy.yaml');
  writeFileSync(
    policy,
    `version: next\ntools: { refund: { risk: read } }\nrules:\n  - { id: zen, when: "tags.tenant == 'zen'", outcome: deny }\n`,
  );
  const changesFor = async (...flags: string[]) => {
    const { stdout, stderr } = await collector.navlog(['policy', 'test', policy, '--json', ...flags]);
    return stdout ? JSON.parse(stdout).counts : stderr;
  };
  expect(await changesFor()).toMatchObject({ blocked: 1, allowed: 2, unchanged: 2 });
  expect(await changesFor('--tag', 'owner:mei@example.com')).toMatchObject({ blocked: 0, allowed: 0, unchanged: 1 });
  const cases = join(collector.dir, 'cases.yaml');
  writeFileSync(cases, '- { tool: refund, tags: { tenant: zen, seats: 3 }, expect: deny }\n');
  expect((await navlog(['policy', 'check', policy, '--cases', cases])).stdout).toBe('1 passed, 0 failed\n');

  await expect.poll(async () => (await collector.get('alerts/status')).firing.length).toBe(2);
  const status = await collector.get('alerts/status');
  const { names } = await collector.get('dashboard');
  expect(JSON.stringify([status, names])).not.toMatch(/mei@example.com|13812345679/);
  expect(names.at(-1)).toMatchObject({ value: expect.stringMatching(/^owner:\[email:/), en: 'Mei' });
  const { rule: summary, filter } = status.firing.find((alert) => alert.rule.id === 'both');
  expect([summary.condition.en, filter.tag]).toEqual([
    expect.stringContaining('Tag: Acme Ltd'),
    ['tenant:acme', 'beta:true'],
  ]);
});
