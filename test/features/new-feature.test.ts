import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startCollector } from '../../packages/collector/src/server/collector.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { FEATURES } from '../../packages/collector/src/server/features.ts';
import { bearer, call } from '../access/harness.ts';
import { scratchDir, secretIn } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';
import { notes } from './notes-feature.ts';

const WITH_NOTES = [...FEATURES, notes];
const WORKER = new URL('./notes-worker.ts', import.meta.url);

const dir = scratchDir();
afterAll(() => rmSync(dir, { recursive: true }));

function configOf(text: string, features = WITH_NOTES) {
  writeFileSync(join(dir, 'config.yaml'), text);
  return { ...readConfig(join(dir, 'config.yaml'), features), port: 0, key_file: join(dir, 'key') };
}

describeOnEachDatabase('a feature that is added to the list', (newDatabase) => {
  test('has its routes, config, table, job, background work and forgetter', async () => {
    const config = { ...configOf('notes: { prefix: "> " }'), db: await newDatabase() };
    const { url, stop, host, gate } = await startCollector(config, WITH_NOTES, WORKER);
    onTestFinished(stop);
    const owner = bearer(secretIn((await gate.announce()).join()));
    const post = async (path, body) => (await call(url, `POST ${path}`, owner, body)).json();
    const get = async (path) => (await call(url, `GET /api/v1/${path}`)).json();
    const greeting = { session_id: 'a', text: `> ${new URL(url).port}` };

    await post('/v1/traces', JSON.parse(exportRequest([newTurn({ session: 'b' }).root()])));
    const added = await post('/api/v1/notes', { session_id: 'b', text: 'ask ana@example.com' });
    expect(added.threadId).toBeGreaterThan(threadId);
    await expect
      .poll(() => get('notes'))
      .toEqual([greeting, { session_id: 'b', text: `> ask ${host.redactor.text('ana@example.com')}` }]);
    expect((await get('openapi.json')).paths).toHaveProperty(['/api/v1/notes']);

    expect(await post('/api/v1/erasures', { session: 'b', confirm: true })).toMatchObject({ related: { notes: 1 } });
    expect(await get('notes')).toEqual([greeting]);
    await expect(host.runJob(function unlisted() {}, null)).rejects.toThrow('unlisted is not among the jobs');
  });
});

test('its config section has defaults, is checked, and is unknown without it', () => {
  expect(configOf('notes:').notes).toEqual({ prefix: 'Note: ' });
  expect(() => configOf('notes: { prefix: [1] }')).toThrow('notes.prefix');
  expect(() => configOf('notes: {}', FEATURES)).toThrow('notes');
});

test.each([
  ['no feature', FEATURES.filter(({ gate }) => !gate)],
  ['a second feature', [...FEATURES, { name: 'open', gate: async () => ({}) }]],
])('the collector does not start when %s decides who is let in', async (_, features) => {
  const db = join(dir, 'unopened.db');
  await expect(startCollector({ ...configOf(''), db }, features)).rejects.toThrow('Exactly one feature');
  expect(existsSync(db)).toBe(false);
});
