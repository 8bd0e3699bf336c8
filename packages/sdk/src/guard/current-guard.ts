import type { BudgetStatus } from '../record/gate/budget-status.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import type { GatedTurn } from '../record/gate/gated-turn.ts';
import type { ResumeOptions, Ticket } from '../record/gate/ticket.ts';
import { currentFrame } from '../record/turns/frame.ts';
import { currentRuntime } from '../record/turns/runtime.ts';

/** The gate, with what the functions below ask of it. They stay light, since the guard loads only with a policy. */
export interface Guard extends LoadedGate {
  budget(turn: GatedTurn): BudgetStatus;
  resume<T>(ticket: Ticket, work: () => T, options: ResumeOptions): Promise<Awaited<T>>;
}

const currentGuard = (): Partial<Guard> | undefined => currentRuntime()?.gate;

/**
 * What the current turn has used and has left. Outside a turn, or with no policy, there are no limits.
 *
 * @example const { warning } = budget(); if (warning) messages.push({ role: 'system', content: warning });
 */
export function budget(): BudgetStatus {
  const { turn } = currentFrame();
  return (turn && currentGuard()?.budget?.(turn)) ?? { limits: [], warning: undefined, stopped: undefined };
}

/**
 * Carries out an approved call, in this process or another. `work` must call the same tool with the same arguments,
 * and is recorded in the turn that asked. Rejects with `BlockedError` while the request is pending, and once it is
 * rejected, expired or used.
 *
 * @example await resume(ticket, () => refund(JSON.parse(ticket.arguments)));
 */
export async function resume<T>(ticket: Ticket, work: () => T, options: ResumeOptions = {}): Promise<Awaited<T>> {
  const resumed = currentGuard()?.resume?.(ticket, work, options);
  if (!resumed) throw new Error('resume needs a policy: await init({ policy }) first.');
  return await resumed;
}
