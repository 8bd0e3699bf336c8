import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command } from 'commander';
import { commandLineActor, recordAudit } from '../host/audit.ts';
import type { Host } from '../host/host.ts';
import { UserError } from '../model/user-error.ts';
import { copy } from './copy.ts';
import { withProgress } from './progress.ts';
import { addSettings, withHost } from './settings.ts';
import { writeWholeFile } from './whole-file.ts';

async function writeBackup({ db, config }: Host, path: string): Promise<void> {
  const { SqliteDatabase } = await import('../store/database/sqlite/sqlite-database.ts');
  if (db instanceof SqliteDatabase) await withProgress('Pages copied', (update) => db.backUp(path, update));
  else await copy(config.db, path);
}

export function backupCommand(): Command {
  const command = new Command('backup')
    .description('write one moment of the store to a SQLite file, while collectors run')
    .argument('<file>', 'the new file');
  return addSettings(command).action((file: string) =>
    withHost(command, async (host) => {
      if (existsSync(file)) throw new UserError(`${file} already exists. Name a new file.`);
      mkdirSync(dirname(file), { recursive: true });
      await writeWholeFile(file, (path) => writeBackup(host, path));
      await host.db.write((trx) =>
        recordAudit(trx, { actor: commandLineActor(), action: 'export.backup', details: {} }),
      );
      console.log(`Backed up to ${file}. The redaction keys are not in it: keep those safe apart.`);
    }),
  );
}
