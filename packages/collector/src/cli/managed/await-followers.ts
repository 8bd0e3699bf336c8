import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningAgent, RunningAgents } from '../../features/policies/followers/api.ts';
import type { Slot } from '../../features/policies/publishing/api.ts';
import { terminalText } from '../../model/terminal-text.ts';
import { warn } from '../settings.ts';
import { type Ask, describePlace, print } from './collector-api.ts';

const LOOKS = 8;
const PAUSE_MS = 1000;

type Group = RunningAgent['followers'][number];

const count = (groups: Group[]): number => groups.reduce((sum, { processes }) => sum + processes, 0);

function governs(slot: Slot, { agent, environment, managed }: RunningAgent): boolean {
  if (agent !== slot.agent) return false;
  return slot.environment === null ? managed?.environment === null : environment === slot.environment;
}

/** Gives the last look, which is after the time that a change takes to arrive at the latest. */
export async function lookUntil<Seen>(look: () => Promise<Seen>, isDone: (seen: Seen) => boolean): Promise<Seen> {
  for (let looks = 1; ; looks++) {
    const seen = await look();
    if (looks === LOOKS || isDone(seen)) return seen;
    await sleep(PAUSE_MS);
  }
}

/** Says how many running processes took a version up. The command fails if one could not. */
export async function awaitFollowers(
  ask: Ask,
  slot: Slot,
  part: 'version' | 'trialVersion',
  version: string,
): Promise<void> {
  const isBehind = (group: Group): boolean => group[part] !== version;
  const all = await lookUntil(
    async () =>
      (await ask<RunningAgents>('GET', 'running-agents')).agents
        .filter((each) => governs(slot, each))
        .flatMap(({ followers }) => followers),
    (groups) => !groups.some(isBehind),
  );
  const behind = all.filter(isBehind);
  if (all.length === 0)
    return warn([
      terminalText(
        `No running process of ${describePlace(slot)} follows the collector. Start one with the policy "managed".`,
      ),
    ]);
  print(`${count(all) - count(behind)} of ${count(all)} running processes have it.`);
  for (const { kind, processes, problem } of behind) {
    const those = `${processes} of kind ${kind}`;
    // A process that has just ended may still be listed, with its complaint about another version.
    if (!problem?.startsWith(`${version}:`))
      warn([`${those} did not answer. They may have ended, or lost the collector.`]);
    else {
      console.error(terminalText(`error: ${those} did not take it up: ${problem}`));
      process.exitCode = 1;
    }
  }
}
