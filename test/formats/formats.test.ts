import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bearer, startInProcess } from '../access/harness.ts';
import { navlog, scratchDir, startCollector } from '../support/collector.ts';
import { describeWithPostgres } from '../support/databases.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';
import { startPostgres } from '../support/postgres-server.ts';
import { FIXTURE_KEY, FORMATS, keptAnswers, recordedAnswers } from './stored-answers.ts';

const env = { NAVLOG_REDACTION_KEY: FIXTURE_KEY };
const releases = readdirSync(FORMATS, { withFileTypes: true }).filter((entry) => entry.isDirectory());

describe.each(releases)('what $name stored', ({ name }) => {
  const fileOf = (file) => join(FORMATS, name, file);
  const { writtenAt, token, recorded, kept } = JSON.parse(readFileSync(fileOf('answers.json'), 'utf8'));

  async function expectWhole(db) {
    // Alert history expires, so the collector runs at the time of the fixture.
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(writtenAt), shouldAdvanceTime: true });
    vi.stubEnv('NAVLOG_REDACTION_KEY', FIXTURE_KEY);
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    await using collector = await startInProcess({ db });
    const headers = { ...bearer(token), 'content-type': 'application/json' };
    const get = async (path, query = {}) =>
      (await fetch(`${collector.url}/api/v1/${path}?${new URLSearchParams(query)}`, { headers })).json();

    expect(collector.warnings).toEqual([]);
    expect(await recordedAnswers(get)).toMatchObject(recorded);
    expect(await keptAnswers(get)).toMatchObject(kept);
    const measures = { cost: ({ cost }) => Math.max(0, ...Object.values(cost)), duration: (row) => row.durationMs };
    for (const [sort, measure] of Object.entries(measures)) {
      const [sorted, newest] = await Promise.all([get('sessions', { sort }), get('sessions')]);
      expect(sorted.sessions.map(measure)).toEqual(newest.sessions.map(measure).sort((a, b) => b - a));
    }
    const period = { from: new Date(Date.now() - 300 * 86_400_000).toJSON(), to: new Date().toJSON() };
    const untimedTools = async () =>
      (await get('dashboard', period)).responseTimes.tool.filter(({ measured }) => measured === 0);
    const untimed = await untimedTools();
    for (const row of untimed) expect(row).toMatchObject({ medianMs: null, p95Ms: null });
    // A request that was settled back then is noted in its trace like any other.
    const { stdout } = await navlog(['export', kept.approvals[0].sessionId, '--db', db], { env });
    expect(stdout).toMatch(/navlog\.approval\.settled.*approved.*keeper/);
    expect(await navlog(['reindex', '--db', db], { env })).toMatchObject({ code: 0 });
    expect(await recordedAnswers(get)).toMatchObject(recorded);
    expect((await untimedTools()).length).toBeLessThan(untimed.length);

    await fetch(`${collector.url}/v1/traces`, { method: 'POST', headers, body: exportRequest([newTurn().root()]) });
    expect((await get('stats')).totals.turns).toBe(recorded.totals.turns + 1);
  }

  test('covers every kind of thing that is kept', () => {
    const { incidents, approvals, policies, wrongBlocks, alerts, audit } = kept;
    const lists = [
      recorded.turns,
      ...recorded.found,
      incidents,
      approvals,
      policies,
      wrongBlocks.blocks,
      alerts,
      audit,
    ];
    expect(lists.map((list) => list.length)).not.toContain(0);
  });

  test('opens whole from SQLite', async () => {
    const dir = scratchDir();
    onTestFinished(() => rmSync(dir, { recursive: true }));
    copyFileSync(fileOf('navlog.db'), join(dir, 'navlog.db'));
    await expectWhole(join(dir, 'navlog.db'));
  });

  describeWithPostgres('on PostgreSQL', () => {
    test('opens whole', async () => {
      const server = await startPostgres();
      onTestFinished(() => server.stop());
      const url = await server.newDatabase();
      await server.query(url, readFileSync(fileOf('postgres.sql'), 'utf8'));
      await expectWhole(url);
    });
  });

  test('imports whole from an export file', async () => {
    await using collector = await startCollector({ env });
    expect(await collector.navlog(['import', fileOf('export.jsonl')])).toMatchObject({ code: 0 });
    await collector.settle();
    // The spans of such a file arrive when it is imported.
    const withoutArrival = (key, value) =>
      key === 'attributes' ? value.filter((attribute) => attribute.key !== 'navlog.arrived_ms') : value;
    const answers = await recordedAnswers(collector.get.bind(collector));
    expect(JSON.parse(JSON.stringify(answers), withoutArrival)).toMatchObject(recorded);
  });
});
