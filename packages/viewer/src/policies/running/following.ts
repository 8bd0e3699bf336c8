import { api } from '../../ui/api.ts';
import type { RunningAgent, RunningAgents } from '../../ui/api-types.ts';
import type { Load } from '../../ui/use-load.ts';
import { usePolled } from '../../ui/use-polled.ts';
import type { Place } from '../place.tsx';

const POLL_MS = 3000;

export const useRunningAgents = (): Load<RunningAgents> => usePolled(api['running-agents'].$get, {}, POLL_MS);

/** Those that a policy in this place governs, or would once it is enforced. */
export function agentsUnder({ agents }: RunningAgents, place: Place): RunningAgent[] {
  return agents.filter(
    ({ agent, environment, managed }) =>
      agent === place.agent && (place.environment === null ? !managed?.environment : environment === place.environment),
  );
}

export const processesOf = (agents: RunningAgent[]): number =>
  agents.flatMap(({ followers }) => followers).reduce((sum, { processes }) => sum + processes, 0);
