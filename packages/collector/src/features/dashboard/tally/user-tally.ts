import { KeyIndex } from '../../../store/sql/aggregate/key-index.ts';
import { NO_USER, type TurnCursor } from '../../../store/sql/aggregate/packed-turns.ts';
import type { RankedRow } from '../api.ts';
import { IndexList } from './index-list.ts';

const OUTCOMES = ['deny', 'escalate', 'would_block'] as const;
export type Refusal = (typeof OUTCOMES)[number];

/** The name is read from the summary of one of the user's turns. */
export type UserRow = Omit<RankedRow, 'name'> & { traceKey: number };

/** One interception outranks any number of would-blocks. */
const INTERCEPTION_SCORE = 2 ** 26;

/** Ranks users by what was refused them. It keeps a few numbers a refusal, and no names. */
export class UserTally {
  readonly #index = new KeyIndex();
  readonly #traceKeys: number[] = [];
  readonly #users = new IndexList();
  readonly #outcomes = new IndexList();
  readonly #sessions = new IndexList();

  add(turn: TurnCursor, outcome: Refusal, session: number): void {
    if (turn.user === NO_USER) return;
    const user = this.#index.indexOf(turn.user);
    this.#traceKeys[user] = turn.traceKey;
    this.#users.push(user);
    this.#outcomes.push(OUTCOMES.indexOf(outcome));
    this.#sessions.push(session);
  }

  /** Among equals, whoever was refused first comes first. */
  top(limit: number): UserRow[] {
    const [users, outcomes, sessions] = [this.#users.values, this.#outcomes.values, this.#sessions.values];
    const outcomeAt = (at: number): Refusal => OUTCOMES[outcomes[at] as number] as Refusal;
    const scores = new Float64Array(this.#index.size);
    users.forEach((user, at) => {
      scores[user] = (scores[user] as number) + (outcomeAt(at) === 'would_block' ? 1 : INTERCEPTION_SCORE);
    });

    const leaders = new Map(
      highest(scores, limit).map((user) => [
        user,
        { deny: [], escalate: [], would_block: [] } as Record<Refusal, number[]>,
      ]),
    );
    users.forEach((user, at) => {
      leaders.get(user)?.[outcomeAt(at)].push(sessions[at] as number);
    });
    return Array.from(leaders, ([user, { deny, escalate, would_block }]) => ({
      traceKey: this.#traceKeys[user] as number,
      deny: deny.length,
      escalate: escalate.length,
      would_block: would_block.length,
      sessions: {
        deny: new Set(deny).size,
        escalate: new Set(escalate).size,
        would_block: new Set(would_block).size,
        intercepted: new Set(deny.concat(escalate)).size,
      },
    }));
  }
}

/** The places of the highest scores, without sorting them all. */
function highest(scores: Float64Array, limit: number): number[] {
  let places: number[] = [];
  let lowest = 0;
  const trim = (): void => {
    places = places.sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, limit);
  };
  scores.forEach((score, place) => {
    if (score <= lowest || places.push(place) < 2 * limit) return;
    trim();
    lowest = scores[places.at(-1) as number] as number;
  });
  trim();
  return places;
}
