import { Command } from 'commander';
import { withProgress } from './progress.ts';
import { addSettings, withStore } from './settings.ts';

export function reindexCommand(): Command {
  const command = new Command('reindex').description(
    'rebuild turns, totals and the search index from the stored spans',
  );
  return addSettings(command).action(() =>
    withStore(command, async (store) => {
      await withProgress('Traces reindexed', (update) => store.traces.rebuild(update));
      console.log('Reindexed.');
    }),
  );
}
