import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../model/user-error.ts';

const DEFAULT_PATIENCE_MS = 30_000;
const PAUSE_MS = { first: 20, longest: 1000 };

/** What keeps copies of deleted data in the files. `detail` names the connection or the table. */
export interface Obstacle {
  reason: 'reader' | 'writer' | 'snapshot' | 'lock' | 'privilege';
  detail: string;
}

/** Hears of an obstacle again and again while it lasts, and of null after each step. It gives up by throwing. */
export type OnWait = (obstacle: Obstacle | null, waitedMs: number) => void | Promise<void>;

const PHRASES: Record<Obstacle['reason'], (detail: string) => string> = {
  reader: () => "a backup or a long read by another program to end, since it keeps deleted data in SQLite's WAL",
  writer: () => 'another program to end its write to the SQLite file',
  snapshot: (holder) => `a transaction or a replica to let go of the deleted rows: ${holder}`,
  lock: (holder) => `a lock to be released: ${holder}`,
  privilege: (table) =>
    `the right to rewrite ${table}: make Navlog's role the owner of the database, or have its owner run VACUUM FULL ${table}`,
};

/** Completes "It waits for". */
export const describeObstacle = ({ reason, detail }: Obstacle): string => PHRASES[reason](detail);

export const waitBriefly: OnWait = (obstacle, waitedMs) => {
  if (obstacle && waitedMs > DEFAULT_PATIENCE_MS)
    throw new UserError(`Copies of deleted data remain. Wait for ${describeObstacle(obstacle)}. Then try again.`);
};

/** Repeats `attempt` until it meets no obstacle. Nothing is held during the pauses. */
export async function persist(onWait: OnWait, attempt: () => Promise<Obstacle | undefined>): Promise<void> {
  let firstMs: number | undefined;
  for (let pauseMs = PAUSE_MS.first; ; pauseMs = Math.min(2 * pauseMs, PAUSE_MS.longest)) {
    const obstacle = await attempt();
    firstMs ??= Date.now();
    await onWait(obstacle ?? null, Date.now() - firstMs);
    if (!obstacle) return;
    await sleep(pauseMs);
  }
}
