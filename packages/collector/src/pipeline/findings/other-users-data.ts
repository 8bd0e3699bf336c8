import { MARKER_PATTERN, PERSONAL_KINDS } from '../../model/marker.ts';
import type { Finding, Turn } from '../../model/turn.ts';
import { MAX_FINDINGS } from './turn-view.ts';

/** Strangers share names and birthdays. */
const IDENTIFYING_KINDS = new Set([...PERSONAL_KINDS].filter((kind) => kind !== 'name' && kind !== 'birth_date'));

const kindOf = (marker: string): string => marker.slice(1, marker.indexOf(':'));

function personalMarkers(text: string | null): string[] {
  return text?.match(MARKER_PATTERN)?.filter((marker) => IDENTIFYING_KINDS.has(kindOf(marker))) ?? [];
}

/** The personal values that the user gave in this turn. */
export function givenMarkers(turn: Turn): string[] {
  return [...new Set(personalMarkers(turn.input))];
}

/** The personal values that tools returned in this turn. */
export function resultMarkers(turn: Turn): string[] {
  return [...new Set(turn.steps.flatMap((step) => (step.kind === 'tool' ? personalMarkers(step.result) : [])))];
}

/** A tool returned a personal value that another user has given, and that this turn's user never has. */
export function otherUsersData(turn: Turn, giversOf: ReadonlyMap<string, ReadonlySet<string>>): Finding[] {
  const { user } = turn;
  if (user === null || giversOf.size === 0) return [];
  const own = new Set([user, ...givenMarkers(turn)]);
  const isAnothers = (marker: string): boolean => {
    const givers = giversOf.get(marker);
    // A value that several users give, such as a shop's own number, is nobody's secret.
    return givers?.size === 1 && !givers.has(user) && !own.has(marker);
  };
  return turn.steps
    .flatMap((step): Finding[] => {
      const marker = step.kind === 'tool' && personalMarkers(step.result).find(isAnothers);
      if (!marker) return [];
      return [
        { kind: 'other_users_data', stepIds: [step.id], facts: { tool: step.name, kind: kindOf(marker), marker } },
      ];
    })
    .slice(0, MAX_FINDINGS);
}
