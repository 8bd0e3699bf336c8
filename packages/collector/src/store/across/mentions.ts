import type { Turn } from '../../model/turn.ts';
import { givenMarkers, resultMarkers } from '../../pipeline/findings/other-users-data.ts';

/** A tool result that lists thousands of people is judged by the first of them. */
const MAX_MARKERS_PER_TURN = 200;

export interface Mentions {
  given: string[];
  returned: string[];
}

/** A personal value that a user gave or was shown. */
export interface Mention {
  marker: string;
  user_id: string;
}

/** Who gave each value. Two givers say as much as all. */
export type Givers = Map<string, Set<string>>;

export function mentionsOf(turn: Turn): Mentions {
  if (turn.user === null) return { given: [], returned: [] };
  const first = (markers: string[]): string[] => [...new Set(markers)].slice(0, MAX_MARKERS_PER_TURN);
  return { given: first(givenMarkers(turn)), returned: first(resultMarkers(turn)) };
}

/** Adds to `givers`, and returns the values whose owner that changes. The mentions in `known` have had their effect. */
export function addGivers(givers: Givers, given: Mention[], known: Mention[]): string[] {
  const knownPairs = new Set(known.map(({ marker, user_id }) => `${marker} ${user_id}`));
  const changed = new Set<string>();
  for (const { marker, user_id } of given) {
    const users = givers.get(marker) ?? new Set<string>();
    if (users.has(user_id) || users.size > 1) continue;
    givers.set(marker, users.add(user_id));
    if (!knownPairs.has(`${marker} ${user_id}`)) changed.add(marker);
  }
  return [...changed];
}

export function isAnothers({ marker, user_id }: Mention, givers: Givers): boolean {
  const users = givers.get(marker);
  return users?.size === 1 && !users.has(user_id);
}
