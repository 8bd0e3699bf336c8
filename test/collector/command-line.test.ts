import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { navlog, scratchDir, startCollector } from '../support/collector.ts';
import { sessionIds } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';

describe('a mistake gets one clear line', () => {
  const cwd = scratchDir();
  let running;
  beforeAll(async () => {
    running = await startCollector();
    await running.navlog(['backup', join(cwd, 'newer.db')]);
    new Sqlite(join(cwd, 'newer.db')).exec("update settings set value = '999' where name = 'schema_version'").close();
    new Sqlite(join(cwd, 'foreign.db')).exec('create table recipes (name)').close();
    writeFileSync(join(cwd, 'text.db'), 'This is not a database at all, but it is long enough to be taken for one.');
    writeFileSync(join(cwd, 'typo.yaml'), '\ufeffport: 0\r\n\r\nredaction:\r\n  alow: []\r\n');
  });
  afterAll(async () => {
    await running.stop();
    rmSync(cwd, { recursive: true });
  });

  test.each([
    ['serve --prot 1', /unknown option '--prot'.*--port/],
    ['serve --port eighty', /--port.*'eighty'.*0 to 65535/],
    ['serve --retention soon', /--retention.*such as/],
    ['serve --port TAKEN', /already in use.*--port/],
    ['serve --port 0 --db newer.db', /newer Navlog.*Upgrade/],
    ['serve --port 0 --db foreign.db', /another program's database/],
    ['serve --port 0 --db text.db', /text.db: file is not a database/],
    ['serve --port 0 --db mysql://127.0.0.1/shop', /file path or a postgres/],
    ['serve --config typo.yaml', /typo.yaml:4: redaction.alow: Unknown key/],
    ['reindex --db absent.db', /no database at absent.db/],
    ['demo --port 0 --db RUNNING', /not a demo database/],
  ])('%s', async (line, message) => {
    const args = line
      .split(' ')
      .map((word) => ({ TAKEN: new URL(running.url).port, RUNNING: running.db })[word] ?? word);
    const { code, stderr } = await navlog(args, { cwd });
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  });
});

test('a flag wins over its environment variable, and that over the config file', async () => {
  await using collector = await startCollector({
    config: 'base_path: /from-file\nport: 1\nalerts:\n',
    env: { NAVLOG_BASE_PATH: '/from-env/' },
  });
  expect(collector.url).toMatch(/\/from-env$/);
  expect((await fetch(`${new URL(collector.url).origin}/healthz`)).status).toBe(200);
  await collector.kill();
  await collector.start(['--base-path', '/from-flag']);
  expect(await (await collector.fetch('/sessions/any')).text()).toContain('<base href="/from-flag/"');
});

test('the key is made once, for its owner alone, and its loss or change is reported', async () => {
  await using collector = await startCollector();
  const keyFile = `${collector.db}.key`;
  const key = readFileSync(keyFile, 'utf8');
  expect([keyFile, collector.db].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  const turn = newTurn();
  await collector.send([turn.root('Call 13912345678')]);
  const restartWith = async (text, args = []) => {
    await collector.kill();
    if (text) writeFileSync(keyFile, text);
    else rmSync(keyFile);
    collector.output = '';
    await collector.start(args);
    return [/warning: .*/.exec(collector.output)?.[0], await sessionIds(collector, { q: '13912345678' })];
  };
  expect(await restartWith(null)).toEqual([expect.stringMatching(/key is missing.*miss what was stored before/), []]);
  expect(existsSync(keyFile)).toBe(true);
  expect(await restartWith('some other key entirely')).toEqual([expect.stringContaining('has changed'), []]);
  expect(await restartWith(`\ufeff${key.trim()}\r\n`)).toEqual([undefined, [turn.session]]);
  expect(await restartWith('some other key entirely', ['--accept-new-key'])).toEqual([
    expect.stringContaining('nothing can be erased'),
    [],
  ]);
});
