import { Command } from 'commander';
import type { Pause } from '../../features/policies/pauses/api.ts';
import type { Facets } from '../../features/sessions/api.ts';
import { terminalText } from '../../model/terminal-text.ts';
import { UserError } from '../../model/user-error.ts';
import { warn } from '../settings.ts';
import { lookUntil } from './await-followers.ts';
import { type Ask, addPlaceOptions, collectorAt, describePlace, type PlaceFlags, print } from './collector-api.ts';

interface PauseFlags extends PlaceFlags {
  tool?: string;
  reason?: string;
  message?: string;
}

const describePause = (pause: Pause): string => `${pause.tool ? `${pause.tool} for ` : ''}${describePlace(pause)}`;

const addTarget = (command: Command): Command =>
  addPlaceOptions(command, false).option('--tool <name>', 'a tool, where * is any text (default: the whole agent)');

const pausesOn = async (ask: Ask): Promise<Pause[]> => (await ask<{ pauses: Pause[] }>('GET', 'pauses')).pauses;

async function isKnownTool(ask: Ask, name: string): Promise<boolean> {
  const { tool, calledTool } = await ask<Facets>('GET', 'facets');
  return name.includes('*') || [...tool, ...calledTool].some((known) => known.toLowerCase() === name.toLowerCase());
}

export function pauseCommand(): Command {
  return addTarget(new Command('pause'))
    .description('stop a tool or a whole agent, in every process that follows the collector')
    .requiredOption('--reason <text>', 'why, for the team')
    .option('--message <text>', 'what users are told')
    .action(async (flags: PauseFlags) => {
      const { agent, environment, tool, reason, message } = flags;
      const ask = collectorAt(flags);
      const made = await ask<Pause>('POST', 'pauses', { agent, environment, tool, reason, message });
      print(`Paused ${describePause(made)}.`);
      const { followers, obeying } = await lookUntil(
        async () => (await pausesOn(ask)).find(({ id }) => id === made.id) ?? made,
        (pause) => pause.obeying >= pause.followers,
      );
      if (followers > 0) print(`${obeying} of ${followers} running processes obey it.`);
      else warn(['It stops nothing yet: no process that has the policy "managed" is running under these names.']);
      if (made.tool && !(await isKnownTool(ask, made.tool)))
        warn(['No tool of this name was called lately. Check its spelling.']);
    });
}

export function resumeCommand(): Command {
  return addTarget(new Command('resume'))
    .description('lift the pause that was made with the same flags')
    .action(async (flags: PauseFlags) => {
      const ask = collectorAt(flags);
      const pauses = await pausesOn(ask);
      const pause = pauses.find((each) =>
        (['agent', 'environment', 'tool'] as const).every((part) => each[part] === (flags[part]?.trim() ?? null)),
      );
      const others = pauses.length > 0 ? ` These are on: ${pauses.map(describePause).join('; ')}.` : '';
      if (!pause) throw new UserError(terminalText(`No such pause is on.${others}`));
      await ask('DELETE', `pauses/${pause.id}`);
      print(`Resumed ${describePause(pause)}.`);
    });
}
