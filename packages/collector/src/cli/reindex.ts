import { Command } from 'commander';
import { unfinishedWarnings } from '../features/reword/unfinished.ts';
import { commandLineActor } from '../host/audit.ts';
import { withProgress } from './progress.ts';
import { addSettings, warn, withHost } from './settings.ts';

export function reindexCommand(): Command {
  const command = new Command('reindex')
    .description('rebuild turns, totals and the search index from the stored spans')
    .option('--redact', "also apply today's redaction rules to all that is stored, for good, and leave no old copy");
  return addSettings(command).action(({ redact }: { redact?: true }) =>
    withHost(
      command,
      async (host) => {
        if (redact) {
          const { redactAll } = await import('../features/reword/redact-all.ts');
          await redactAll(host, commandLineActor(), withProgress);
          console.log('Redacted and reindexed. Backups and exports made before still hold the old values.');
          return;
        }
        warn(await unfinishedWarnings(host.db.read));
        await withProgress('Traces reindexed', (update) => host.traces.rebuild(update));
        console.log('Reindexed.');
      },
      { storesMarkers: redact === true },
    ),
  );
}
