import { DECISION, GATEWAY_SCOPE } from '../conventions.ts';
import type { Protocol } from '../protocols/protocol.ts';
import { verdict } from '../record/api/verdict.ts';
import { BlockedError, UNCHECKED_CALL } from '../record/gate/blocked-error.ts';
import { setRequest } from '../record/models/model-spans.ts';
import { currentModelCall } from '../record/models/open-model-call.ts';
import { currentFrame } from '../record/turns/frame.ts';
import { currentRuntime, recordStep } from '../record/turns/runtime.ts';
import { warnOnce } from '../warn.ts';

/** The gateway's callers can make up any number of kinds. */
const MAX_WARNED_KINDS = 100;
const warnedKinds = new Set<string>();

function warnOf(kind: string, message: string): void {
  if (warnedKinds.size < MAX_WARNED_KINDS && warnedKinds.add(kind)) warnOnce(kind, message);
}

/** Clients retry an error that is thrown under `fetch`, and call it a connection error. They do neither to a 403. */
export function refuseRequest(protocol: Protocol, error: unknown): Response {
  const { client } = currentFrame();
  if (client) client.refusal = error;
  const { message = String(error), rule = 'policy-error' } = Object(error);
  const init = { status: 403, statusText: 'Forbidden', headers: { 'x-should-retry': 'false' } };
  return Response.json(protocol.errorBody(message, rule), init);
}

/**
 * For a model call that can be seen but not read. Returns the error to refuse it with where a policy is enforced, and
 * otherwise records that it went unchecked. A call that an outer hook records and counts is left to that hook.
 */
export function refuseUnreadable(stopsCalls: boolean, what: string, wayOut: string): BlockedError | undefined {
  const model = currentModelCall();
  const runtime = currentRuntime();
  if (!runtime || (model && !model.asked)) return undefined;
  const reason = `Navlog cannot check a model call made with ${what}`;
  if (!stopsCalls) {
    warnOf(what, `Navlog cannot read a model call made with ${what}. ${wayOut}`);
    // At the gateway nothing else shows what the call was.
    const unchecked = runtime.gate || runtime.producer.name === GATEWAY_SCOPE ? reason : undefined;
    recordStep('chat', (span) => setRequest(span, { input: [] }).set(DECISION.unchecked, unchecked));
    return undefined;
  }
  const refusal = { ...UNCHECKED_CALL, stage: 'input', reason } as const;
  const message = `${reason}, so the policy refuses it. ${wayOut}`;
  verdict(refusal);
  // Some clients report it as no more than a failed connection.
  warnOf(what, message);
  return new BlockedError({ ...refusal, message });
}
