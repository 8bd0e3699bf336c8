import { Command } from 'commander';
import type { Pause } from '../../features/policies/pauses/api.ts';
import { terminalText } from '../../model/terminal-text.ts';
import { UserError } from '../../model/user-error.ts';
import { warn } from '../settings.ts';
import { addPlaceOptions, collectorAt, describePlace, type PlaceFlags, print } from './collector-api.ts';

interface PauseFlags extends PlaceFlags {
  tool?: string;
  reason?: string;
  message?: string;
}

const describePause = (pause: Pause): string => `${pause.tool ? `${pause.tool} for ` : ''}${describePlace(pause)}`;

const addTarget = (command: Command): Command =>
  addPlaceOptions(command, false).option('--tool <name>', 'a tool, where * is any text (default: the whole agent)');

export function pauseCommand(): Command {
  return addTarget(new Command('pause'))
    .description('stop a tool or a whole agent, in every process that follows the collector')
    .requiredOption('--reason <text>', 'why, for the team')
    .option('--message <text>', 'what users are told')
    .action(async (flags: PauseFlags) => {
      const { agent, environment, tool, reason, message } = flags;
      const pause = await collectorAt(flags)<Pause>('POST', 'pauses', { agent, environment, tool, reason, message });
      print(`Paused ${describePause(pause)}. Running processes that obey: ${pause.followers}.`);
      if (pause.followers === 0) warn(['Only a process with the policy "managed" obeys a pause, and none is running.']);
    });
}

export function resumeCommand(): Command {
  return addTarget(new Command('resume'))
    .description('lift the pause that was made with the same flags')
    .action(async (flags: PauseFlags) => {
      const ask = collectorAt(flags);
      const { pauses } = await ask<{ pauses: Pause[] }>('GET', 'pauses');
      const pause = pauses.find((each) =>
        (['agent', 'environment', 'tool'] as const).every((part) => each[part] === (flags[part]?.trim() ?? null)),
      );
      const others = pauses.length > 0 ? ` These are on: ${pauses.map(describePause).join('; ')}.` : '';
      if (!pause) throw new UserError(terminalText(`No such pause is on.${others}`));
      await ask('DELETE', `pauses/${pause.id}`);
      print(`Resumed ${describePause(pause)}.`);
    });
}
