import { withUsage } from '../messages/estimate-usage.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import { startClientCall } from '../record/models/start-client-call.ts';
import { currentFrame, inFrame } from '../record/turns/frame.ts';
import { IdleWatch } from '../record/turns/idle-watch.ts';
import { RecentMap } from '../support/recent-map.ts';
import { type Flight, holdsOf, judgeReply } from './judge-reply.ts';
import type { ReplyListener } from './relay-reply.ts';
import { refusalOf } from './stored-history.ts';

const MAX_UNASKED_MS = 60 * 60_000;

// A response made with `background: true` is one model call, from the request that starts it to the first that finds
// it finished. It is judged once, however often it is fetched.
const running = new RecentMap<{ flight: Flight; watch: IdleWatch }>();
const judged = new RecentMap<Promise<string | undefined>>();

export function leaveInBackground(responseId: string | undefined, flight: Flight): void {
  const id = responseId ?? '';
  if (running.has(id)) return;
  const watch = new IdleWatch((idleSinceMs) => {
    running.delete(id);
    flight.call.completeStreamed({ responseId }, idleSinceMs);
  }, MAX_UNASKED_MS);
  running.set(id, { flight, watch });
  watch.idle();
}

export function concludeInBackground(responseId: string | undefined, refusal: Promise<string | undefined>): void {
  if (responseId) judged.set(responseId, refusal);
}

/** Judges the reply to a request that fetches a stored response. */
export function listenToStored(id: string, request: ProtocolRequest, gate: LoadedGate | undefined): ReplyListener {
  const frame = currentFrame();

  async function conclude(response: ProtocolResponse, unwanted: AbortSignal): Promise<string | undefined> {
    const { flight, watch } = running.get(id) ?? {};
    running.delete(id);
    watch?.stop();
    // Another process may have started it, as where a webhook tells a worker that it has finished.
    const call = flight?.call ?? (await startClientCall({ ...request, model: response.model }));
    const asked = { ...(flight?.request ?? request), stream: request.stream };
    return call && judgeReply({ call, request: asked, gate }, withUsage(asked, response), unwanted);
  }

  return {
    holds: holdsOf(gate, frame, running.get(id)?.flight.request ?? request),
    onFirstToken: () => {},
    async onWhole(reader, unwanted): Promise<Uint8Array> {
      const response = reader.response();
      if (response.pending) return reader.withhold();
      if (!judged.has(id) && (running.has(id) || response.background)) {
        judged.set(
          id,
          inFrame(frame, () => conclude(response, unwanted)),
        );
      }
      const refusal = (await judged.get(id)) ?? refusalOf(id)?.message;
      return refusal === undefined ? reader.release() : reader.refuse(refusal);
    },
    onLeft: () => {},
    onBroken: () => {},
  };
}
