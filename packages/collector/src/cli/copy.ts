import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { UserError } from '../model/user-error.ts';
import { FEATURES } from '../server/features.ts';
import type { Database } from '../store/database/database.ts';
import { describeLocation, openDatabase } from '../store/database/open-database.ts';
import { withProgress } from './progress.ts';
import { requireDatabase } from './settings.ts';

export async function copy(from: string, to: string): Promise<Map<string, number>> {
  requireDatabase(from);
  if (resolve(from) === resolve(to)) throw new UserError('The source and the target are the same database.');
  const { copyDatabase } = await import('../store/sql/copy-database.ts');
  const opened: Database[] = [];
  try {
    for (const location of [from, from, to]) opened.push(await openDatabase(location, { features: FEATURES }));
    const [source, records, target] = opened as [Database, Database, Database];
    return await withProgress('Rows copied', (onProgress) =>
      copyDatabase({ source: [source, records], target, onProgress }),
    );
  } finally {
    for (const db of opened) await db.close();
  }
}

export function copyCommand(): Command {
  return new Command('copy')
    .description('copy a whole store into an empty one, such as from SQLite to PostgreSQL')
    .addOption(new Option('--from <path-or-url>', 'the store to read').env('NAVLOG_COPY_FROM').makeOptionMandatory())
    .addOption(new Option('--to <path-or-url>', 'the empty store to fill').env('NAVLOG_COPY_TO').makeOptionMandatory())
    .action(async ({ from, to }: { from: string; to: string }) => {
      const counts = await copy(from, to);
      for (const [table, count] of counts) if (count > 0) console.log(`${String(count).padStart(12)}  ${table}`);
      console.log(`Copied to ${describeLocation(to)}, and the counts are verified.`);
      console.log('Collectors on it need the source\'s redaction keys, which "navlog key list" names.');
    });
}
