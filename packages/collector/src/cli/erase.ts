import { createInterface } from 'node:readline/promises';
import { Command } from 'commander';
import type { ErasureReport } from '../features/forget/api.ts';
import { commandLineActor } from '../host/audit.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { withProgress } from './progress.ts';
import { addSettings, withHost } from './settings.ts';

interface EraseOptions {
  user?: string;
  session?: string;
  value?: string;
  yes?: boolean;
  dryRun?: boolean;
}

function describe({ sessions, turns, spans, related }: ErasureReport): string {
  const counts = Object.entries({ sessions, turns, spans, ...related });
  return counts.map(([name, count]) => `${name}: ${count}`).join(', ');
}

async function isConfirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) throw new UserError('Nothing was erased. Add --yes to erase this without being asked.');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question('Erase this for good? [y/N] ').finally(() => terminal.close());
  return /^y(es)?$/i.test(reply.trim());
}

export function eraseCommand(): Command {
  const command = new Command('erase')
    .description('show, then remove for good, all that belongs to a user, a session or a value')
    .option('--user <id>', 'every session in which this user has a turn')
    .option('--session <id>', 'one session')
    .option('--value <text>', 'every session that holds this text, or its marker')
    .option('--dry-run', 'only show what would be removed')
    .option('-y, --yes', 'do not ask first');
  return addSettings(command).action((options: EraseOptions) =>
    withHost(command, async (host) => {
      const { carryOutErasure, planErasure, previewErasure } = await import('../features/forget/erase.ts');
      const plan = await withProgress('Traces searched', (update) => planErasure(host, options, update));
      const preview = await previewErasure(host, plan);
      console.log(`To erase: ${describe(preview)}`);
      for (const id of preview.sessionIds) console.log(`  ${terminalText(id)}`);
      if (preview.sessions > preview.sessionIds.length)
        console.log(`  and ${preview.sessions - preview.sessionIds.length} more`);
      if (options.dryRun || !(options.yes || (await isConfirmed()))) return console.log('Nothing was erased.');
      console.error('Erasing, then rewriting the database so that no copy is left…');
      console.log(`Erased: ${describe(await carryOutErasure(host, plan, commandLineActor()))}`);
    }),
  );
}
