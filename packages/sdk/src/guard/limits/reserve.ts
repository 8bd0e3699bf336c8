import { randomUUID } from 'node:crypto';
import type { Decision } from '../../policy/evaluate.ts';
import type { Facts } from '../../policy/facts.ts';
import { exceeds } from '../../policy/limits/apply-limits.ts';
import {
  AGENT_ROUTES,
  type Reservation,
  type ReservationResult,
  reservationResultSchema,
  type ShareClaim,
} from '../../policy/protocol.ts';
import { systemClock } from '../../support/clock.ts';
import type { CollectorError } from '../collector-client.ts';
import type { Setup } from '../setup.ts';
import { Shares } from './shares.ts';

/**
 * `take` gets the shares if all fit, and `look` takes nothing. `count` is for calls that run whatever the answer, so it
 * takes them even if they do not fit.
 */
export type Purpose = 'take' | 'look' | 'count';

/** Retries cover a dropped connection. A collector that is away for longer denies. */
const FOR_A_VERDICT = { timeoutMs: 5_000, patienceMs: 1_000, deadlineMs: 6_000 };
const FOR_THE_RECORD = { timeoutMs: 2_000 };

/** A refusal for which the figures give no ground must not let a call run without its share. */
function isAnswerTo({ calls, dryRun }: Reservation, { granted, used }: ReservationResult): boolean {
  if (!calls.every(({ claims }, call) => used[call]?.length === claims.length)) return false;
  const isOver = ({ amount, max }: ShareClaim, total = '0'): boolean => max !== null && exceeds({ amount, max }, total);
  return (
    granted || dryRun || calls.some(({ claims }, call) => claims.some((claim, at) => isOver(claim, used[call]?.[at])))
  );
}

/** Asks the collector about some calls together, and tells each the answer. It never rejects. */
export async function reserve({ options, client, outbox }: Setup, all: Shares[], purpose: Purpose): Promise<void> {
  const asking = all.filter(({ areNeeded }) => areNeeded).map((shares) => ({ shares, id: randomUUID() }));
  if (asking.length === 0) return;
  const body: Reservation = {
    // Machines' clocks differ by accident, but a clock that the application gave is meant.
    at: options.clock === systemClock ? undefined : new Date(options.clock()).toISOString(),
    calls: asking.map(({ shares, id }) => ({ id, claims: shares.toClaims(purpose !== 'count') })),
    dryRun: purpose === 'look',
    release: outbox.unreleased,
  };
  const request = { method: 'POST', path: AGENT_ROUTES.reserve, body } as const;
  const answerSchema = reservationResultSchema.refine((answer) => isAnswerTo(body, answer));
  try {
    const timing = purpose === 'count' ? FOR_THE_RECORD : FOR_A_VERDICT;
    const { granted, used } = await client.send({ ...request, ...timing }, answerSchema);
    for (const [index, { shares, id }] of asking.entries()) {
      shares.hear({ used: used[index] ?? [] });
      if (granted) shares.heldAs = id;
    }
  } catch (error) {
    const { message, transient } = error as CollectorError;
    if (purpose === 'count' && transient) outbox.add('the shares of calls that ran', request);
    for (const { shares, id } of asking) {
      shares.hear({ failure: message });
      // The request may have arrived all the same.
      if (purpose !== 'look') shares.heldAs = id;
    }
  }
}

/** The rules' decision with the limits laid over it, for a call that the guard neither runs nor can stop. */
export async function withLimits(setup: Setup, facts: Facts, ruled: Decision, purpose: Purpose): Promise<Decision> {
  const shares = new Shares(setup, facts);
  await reserve(setup, [shares], purpose);
  return shares.over(ruled);
}
