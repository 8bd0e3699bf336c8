import { expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { claudeSession, PERSON, tidyBuild } from './claude-code.ts';
import { asSent, oneByOne, requestsOf, send } from './support.ts';

async function turnsIn(collector, query = {}) {
  const { sessions } = await collector.get('sessions', query);
  const found = await Promise.all(sessions.map(({ id }) => collector.get(`sessions/${id}`)));
  return found.flatMap(({ turns }) => turns);
}

test('turns made of logs are searched, exported, imported, redacted again and erased', async () => {
  await using collector = await startCollector();
  await using other = await startCollector();
  const claude = claudeSession();
  const codex = requestsOf('codex-app-server');
  // Backwards, so that some of Codex's events come before any prompt.
  await send(collector, [...oneByOne(claude.logs(tidyBuild(claude.prompt()).events)), ...codex].reverse());

  const turns = await turnsIn(collector);
  expect(turns.map(({ agent }) => agent).sort()).toEqual(['claude-code', 'codex', 'codex', 'codex']);
  expect((await collector.get('stats')).totals).toMatchObject({ turns: 4, inputTokens: 10_530 + 28_000 });
  expect(await turnsIn(collector, { q: 'tidy' })).toMatchObject([{ sessionId: claude.id }]);
  expect(await turnsIn(collector, { user: PERSON['user.email'] })).toMatchObject([{ sessionId: claude.id }]);
  expect(collector.writtenBytes().includes(PERSON['user.email'])).toBe(false);

  const { stdout: exported } = await collector.navlog(['export']);
  expect(exported).not.toContain(PERSON['user.email']);
  expect(await other.navlog(['import'], exported)).toMatchObject({ code: 0 });
  await other.settle();
  expect(asSent(await turnsIn(other))).toEqual(asSent(turns));

  expect(await collector.navlog(['reindex', '--redact'])).toMatchObject({ code: 0 });
  expect(asSent(await turnsIn(collector))).toEqual(asSent(turns));

  const { sessionId } = turns.find(({ agent }) => agent === 'codex');
  for (const subject of [
    ['--user', PERSON['user.email']],
    ['--session', sessionId],
  ])
    expect(await collector.navlog(['erase', ...subject, '--yes'])).toMatchObject({ code: 0 });
  expect((await collector.get('stats')).totals).toMatchObject({ turns: 0, spans: 0 });
}, 120_000);

test("the no-content level keeps no id of a person's account but the turn's user", async () => {
  await using collector = await startCollector({ config: { redaction: { level: 'no_content' } } });
  const claude = claudeSession();
  await send(collector, [claude.logs(tidyBuild(claude.prompt()).events)]);
  const { stdout: exported } = await collector.navlog(['export']);
  expect([...Object.values(PERSON), 'Tidy', 'stamp', 'push'].filter((value) => exported.includes(value))).toEqual([]);
  expect(await turnsIn(collector, { user: PERSON['user.email'] })).toMatchObject([{ usage: { modelCalls: 3 } }]);
}, 60_000);
