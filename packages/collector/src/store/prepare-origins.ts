import { SessionOrigins } from '../pipeline/origins/session-origins.ts';
import { storedTurns, visitTurns } from './read-origins.ts';
import type { TraceStore } from './trace-store.ts';

/** A shorter session is read quickly enough when it is asked for. */
const MIN_TURNS = 40;
/** Nobody has asked yet, so it takes on no more than a store can keep. */
const MAX = { turns: 1000, turnWeight: 2 * 2 ** 20, chars: 4 * 2 ** 20 };

/** Goes through a long session while `mayGoOn` allows, so that the store has it at hand. False if it is too large. */
export async function prepareOrigins(traces: TraceStore, sessionId: string, mayGoOn: () => boolean): Promise<boolean> {
  const sessionIds = [sessionId];
  const count = await traces.scanLength({}, { sessionIds });
  if (count < MIN_TURNS || count > MAX.turns) return count < MIN_TURNS;
  for await (const page of traces.scan({}, { sessionIds }))
    if (page.some(({ weight }) => weight > MAX.turnWeight)) return false;

  const session = new SessionOrigins();
  async function* turns(): ReturnType<typeof storedTurns> {
    for await (const turn of storedTurns(traces, sessionId)) {
      if (session.chars > MAX.chars || !mayGoOn()) return;
      yield turn;
    }
  }
  await visitTurns(turns(), () => {}, session);
  return session.chars <= MAX.chars;
}
