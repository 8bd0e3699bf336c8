// What `navlog gateway` is built on: the wire, for the requests of other programs.
import { setTimeout as sleep } from 'node:timers/promises';
import { GATEWAY_SCOPE } from '../conventions.ts';
import { CollectorClient } from '../guard/collector-client.ts';
import { shutdown, startRuntime } from '../lifecycle.ts';
import type { Scope } from '../record/steps/scope.ts';
import { inFrame } from '../record/turns/frame.ts';
import { remoteParent } from '../record/turns/open-turn.ts';
import { type InitOptions, readSettings } from '../settings.ts';
import { exchange } from '../wire/exchange.ts';
import { withdrawHeldReplies } from '../wire/held-replies.ts';
import type { Outgoing, Relayed } from '../wire/outgoing.ts';
import { Conversations } from './conversations.ts';

export { anthropicMessages } from '../protocols/anthropic/index.ts';
export { gemini } from '../protocols/gemini/index.ts';
export { openAiChat } from '../protocols/openai-chat/index.ts';
export type { Protocol } from '../protocols/protocol.ts';
export { type RequestLine, type Route, routeOf } from '../protocols/routes.ts';
export type { Outgoing } from '../wire/outgoing.ts';
export { decoderOf, toResponse } from '../wire/raw-http.ts';
export { RequestBody } from '../wire/request-body.ts';

const PACING_MS = 25;
/** Well within any client's timeout. */
const MAX_PACING_MS = 5_000;

export interface RelayOptions extends Omit<InitOptions, 'globalTracing' | 'handleSignals'>, Pick<Relayed, 'wayOut'> {}

export interface Relay {
  /** The collector's address. */
  endpoint: string;
  /** Records and guards one request. Its turn goes into the trace of `traceparent`, as the agent's own work. */
  exchange(outgoing: Outgoing, scope: Omit<Scope, 'traceparent'>, traceparent: string | undefined): Promise<Response>;
  /** Call it when no request is under way. True when all that was recorded has reached the collector. */
  close(): Promise<boolean>;
}

/** In place of `init`, for a process that hooks nothing of its own. Rejects for a bad option or policy. */
export async function startRelay({ wayOut, ...options }: RelayOptions): Promise<Relay> {
  const { agent, environment, endpoint, token } = readSettings(options);
  const runtime = await startRuntime({ ...options, globalTracing: false, handleSignals: false }, GATEWAY_SCOPE);
  const client = new CollectorClient(endpoint, token);
  const group = JSON.stringify([agent, environment]);
  const conversations = new Conversations(runtime, await runtime.gate?.loaded(), client, group);
  await conversations.open();
  return {
    endpoint,
    async exchange(outgoing, scope, traceparent) {
      // One process records for many, and can outrun its collector.
      for (let waitedMs = 0; runtime.delivery.isBehind && waitedMs < MAX_PACING_MS; waitedMs += PACING_MS)
        await sleep(PACING_MS);
      const relayed: Relayed = { wayOut, place: (request, key) => conversations.place(outgoing, request, key) };
      return inFrame({ scope, span: remoteParent(traceparent) }, () => exchange({ ...outgoing, relayed }));
    },
    async close() {
      await withdrawHeldReplies();
      await runtime.loops.endAll();
      const [delivered] = await Promise.all([shutdown(), conversations.close()]);
      return delivered;
    },
  };
}
