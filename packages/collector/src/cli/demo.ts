import { existsSync, rmSync } from 'node:fs';
import { Command } from 'commander';
import { DEMO_SETTING } from '../features/info/demo-setting.ts';
import type { Host } from '../host/host.ts';
import { UserError } from '../model/user-error.ts';
import { DEMO_CONFIG } from '../paths.ts';
import type { Collector } from '../server/collector.ts';
import { readConfig } from '../server/config.ts';
import { isPostgresUrl, openDatabase } from '../store/database/open-database.ts';
import { readSetting, writeSetting } from '../store/database/settings.ts';
import { heldSessions } from '../store/retention-holds.ts';
import { withProgress } from './progress.ts';
import { sayReady, serve } from './serve.ts';
import { optionFor } from './settings.ts';

const FILLING = 'filling';
const STALE_AFTER_MS = 12 * 3_600_000;

interface DemoOptions {
  port?: number;
  db: string;
  fresh?: boolean;
}

/** Changes when someone sends traces of their own, or writes up an incident. */
async function contentMark({ db, traces }: Pick<Host, 'db' | 'traces'>): Promise<string> {
  const holds = await heldSessions(db.read).execute();
  return `${await traces.scanLength({}, { kind: 'all', withExpired: true })}/${holds.length}`;
}

/** An old demo is made again, so that it ends today, unless someone has added to it. */
async function needsFilling({ db: path, fresh }: DemoOptions): Promise<boolean> {
  if (!existsSync(path)) return true;
  const { createHost } = await import('../host/open-host.ts');
  const db = await openDatabase(path);
  try {
    const state = await readSetting(db.read, DEMO_SETTING);
    if (state === undefined)
      throw new UserError(`${path} is not a demo database, and the demo writes to no other. Name a new file.`);
    const [filledMs, mark] = state.split(' ');
    const isStale =
      Date.now() - Number(filledMs) > STALE_AFTER_MS &&
      mark === (await contentMark(createHost(readConfig(undefined), [], db, new Uint8Array())));
    return fresh === true || state === FILLING || isStale;
  } finally {
    await db.close();
  }
}

async function startEmpty(path: string): Promise<void> {
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
  const db = await openDatabase(path);
  await db.write((trx) => writeSetting(trx, DEMO_SETTING, FILLING)).finally(() => db.close());
}

async function fill({ url, settle, host }: Collector): Promise<void> {
  const { runDemo } = await import('@navlog/demo');
  await withProgress('Demo turns played', (onProgress) =>
    runDemo({ endpoint: url, onProgress, stayUntil: host.background.signal }),
  );
  await settle();
  const state = `${Date.now()} ${await contentMark(host)}`;
  await host.db.write((trx) => writeSetting(trx, DEMO_SETTING, state));
}

export function demoCommand(): Command {
  // NAVLOG_DB and NAVLOG_CONFIG name the user's own store, so the demo does not read them.
  return new Command('demo')
    .description('serve 30 days of invented support traffic, from a database of its own')
    .addOption(optionFor('port'))
    .option('--db <path>', "the demo's own SQLite file", '.navlog/demo.db')
    .option('--fresh', 'play the traffic again from an empty database')
    .action(async (options: DemoOptions) => {
      if (isPostgresUrl(options.db)) throw new UserError('The demo keeps its data in a SQLite file of its own.');
      const config = { ...readConfig(DEMO_CONFIG), db: options.db };
      const isNew = await needsFilling(options);
      if (isNew) await startEmpty(options.db);
      const collector = await serve({ ...config, port: options.port ?? config.port });
      if (isNew) await fill(collector);
      await sayReady(collector, `demo data, in ${options.db}`);
    });
}
