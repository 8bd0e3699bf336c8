import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDir } from '../../../../../test/support/collector.ts';
import { exportRequest, newTurn } from '../../../../../test/support/otlp.ts';
import { startCollector } from '../../server/collector.ts';
import { readConfig } from '../../server/config.ts';
import { FEATURES } from '../../server/features.ts';
import { createApp } from '../../server/http/app.ts';

test('with only the dashboard permission, no route tells of a user, a session or a transcript', async () => {
  const dir = scratchDir();
  const collector = await startCollector({ ...readConfig(undefined), port: 0, db: join(dir, 'navlog.db') });
  onTestFinished(() => collector.stop().then(() => rmSync(dir, { recursive: true })));
  const turn = newTurn({ user: 'hidden-user', session: 'hidden-session' });
  const block = turn.verdict('deny', { rule: 'limit' }, { 'decision.verdict.reason': 'hidden reason' });
  const post = (body: string) => ({ method: 'POST', headers: { 'content-type': 'application/json' }, body });
  await fetch(
    `${collector.url}/v1/traces`,
    post(exportRequest([block, turn.root('hidden question', 'hidden answer')])),
  );
  await collector.settle();

  const identify = (c, next) => {
    c.set('caller', { name: 'Lin', role: 'business', permissions: ['dashboard'] });
    return next();
  };
  const routers = await Promise.all(FEATURES.flatMap(({ routes }) => routes?.(collector.host) ?? []));
  const app = createApp(collector.host, { ...collector.gate, identify }, undefined, routers);
  const ask = (path: string, init = {}) => app.request(`/api/v1/${path}`, init, { incoming: { headers: {} } });

  expect(await (await fetch(`${collector.url}/api/v1/dashboard`)).text()).toContain('hidden-user');
  for (const path of ['dashboard', 'dashboard.csv', 'facets']) {
    const text = await (await ask(path)).text();
    expect(text).toContain('limit');
    expect(text).not.toMatch(new RegExp(`hidden|${turn.traceId}`));
  }
  const marks = `turns/${turn.traceId}/wrong-blocks`;
  for (const path of [
    'dashboard?user=hidden-user',
    'dashboard.csv?user=hidden-user',
    'session-count',
    'wrong-blocks',
    marks,
  ]) {
    expect([path, (await ask(path)).status]).toEqual([path, 403]);
  }
  expect((await ask(marks, post(JSON.stringify({ stepId: block.spanId, wrong: true })))).status).toBe(403);
});
