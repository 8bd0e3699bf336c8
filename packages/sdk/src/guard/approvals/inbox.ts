import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  AGENT_ROUTES,
  type ApprovalRequest,
  type ApprovalState,
  approvalStateSchema,
  type ConsumptionResult,
  consumptionResultSchema,
  MAX_WAIT_MS,
  OUTAGE_MS,
} from '../../policy/protocol.ts';
import type { CollectorClient } from '../collector-client.ts';

const PATIENCE_MS = 2_000;
const MIN_POLL_MS = 250;

export const pathOf = (route: string, id: string): string => route.replace('{id}', encodeURIComponent(id));

export function openRequest(client: CollectorClient, id: string, body: ApprovalRequest): Promise<ApprovalState> {
  const path = pathOf(AGENT_ROUTES.openApproval, id);
  return client.send({ method: 'PUT', path, body, patienceMs: PATIENCE_MS }, approvalStateSchema);
}

export function readRequest(client: CollectorClient, id: string): Promise<ApprovalState> {
  const path = `${pathOf(AGENT_ROUTES.readApproval, id)}?waitMs=0`;
  return client.send({ method: 'GET', path, patienceMs: PATIENCE_MS }, approvalStateSchema);
}

/** Ends when the collector says that the request is decided or has expired. */
export async function awaitDecision(
  client: CollectorClient,
  id: string,
  signal: AbortSignal | undefined,
): Promise<ApprovalState> {
  const path = `${pathOf(AGENT_ROUTES.readApproval, id)}?waitMs=${MAX_WAIT_MS}`;
  const poll = { method: 'GET', path, patienceMs: OUTAGE_MS, timeoutMs: MAX_WAIT_MS + 5_000, signal } as const;
  for (;;) {
    const askedAtMs = performance.now();
    const state = await client.send(poll, approvalStateSchema);
    if (state.status !== 'pending') return state;
    // A collector that is shutting down answers at once.
    if (performance.now() - askedAtMs < MIN_POLL_MS) await sleep(MIN_POLL_MS);
  }
}

export function consumeApproval(client: CollectorClient, id: string, digest: string): Promise<ConsumptionResult> {
  const path = pathOf(AGENT_ROUTES.consumeApproval, id);
  const body = { digest, consumerId: randomUUID() };
  return client.send({ method: 'POST', path, body, patienceMs: PATIENCE_MS }, consumptionResultSchema);
}
