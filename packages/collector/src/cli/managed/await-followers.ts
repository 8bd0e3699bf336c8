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

/** Says how many running processes took a version up. The command fails if one could not. */
export async function awaitFollowers(
  ask: Ask,
  slot: Slot,
  part: 'version' | 'trialVersion',
  version: string,
): Promise<void> {
  let all: Group[] = [];
  let behind: Group[] = [];
  for (let look = 0; look < LOOKS && (look === 0 || behind.length > 0); look++) {
    if (look > 0) await sleep(PAUSE_MS);
    const { agents } = await ask<RunningAgents>('GET', 'running-agents');
    all = agents.filter((each) => governs(slot, each)).flatMap(({ followers }) => followers);
    behind = all.filter((group) => group[part] !== version);
  }
  if (all.length === 0)
    return warn([
      terminalText(
        `No running process of ${describePlace(slot)} follows the collector. Start one with the policy "managed".`,
      ),
    ]);
  print(`${count(all) - count(behind)} of ${count(all)} running processes have it.`);
  for (const { kind, processes, problem } of behind.filter(({ problem }) => problem)) {
    console.error(terminalText(`error: ${processes} of kind ${kind} did not take it up: ${problem}`));
    process.exitCode = 1;
  }
}
