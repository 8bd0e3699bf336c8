import { Command } from 'commander';
import { withProgress } from './progress.ts';
import { addSettings, withHost } from './settings.ts';

export function reindexCommand(): Command {
  const command = new Command('reindex').description(
    'rebuild turns, totals and the search index from the stored spans',
  );
  return addSettings(command).action(() =>
    withHost(command, async (host) => {
      await withProgress('Traces reindexed', (update) => host.traces.rebuild(update));
      console.log('Reindexed.');
    }),
  );
}
