import { withUsage } from '../messages/estimate-usage.ts';
import type { ProtocolResponse } from '../protocols/protocol.ts';
import type { ReplyReader } from '../protocols/reply-reader.ts';
import { currentFrame, inFrame } from '../record/turns/frame.ts';
import { currentRuntime } from '../record/turns/runtime.ts';
import type { MaybePromise } from '../support/maybe-promise.ts';
import { safely } from '../warn.ts';
import { concludeInBackground, leaveInBackground } from './background.ts';
import { type Flight, holdsOf, judgeReply } from './judge-reply.ts';
import type { Outgoing } from './outgoing.ts';
import { withoutCredentials } from './provider-errors.ts';
import type { ReplyListener } from './relay-reply.ts';

/** Records and judges the reply to a request that starts a model call. */
export function listenToReply(flight: Flight, sentAtMs: number, outgoing: Outgoing): ReplyListener {
  const { call, request, gate } = flight;
  const { now } = call.model.turn.runtime;
  const holds = holdsOf(gate, call.frame, request);
  // A stream may be read from anywhere.
  const frame = currentFrame();
  let firstTokenMs: number | undefined;
  const complete = (response: ProtocolResponse): ProtocolResponse => ({
    ...withUsage(request, response),
    firstTokenMs,
    error: response.error && withoutCredentials(response.error, outgoing),
  });
  const received = (reader: ReplyReader): ProtocolResponse =>
    safely('a model response', () => complete(reader.response())) ?? {};

  function endEarly(reader: ReplyReader, end: (response: ProtocolResponse) => void): void {
    const response = received(reader);
    if (response.background) leaveInBackground(response.responseId, flight);
    else {
      end(response);
      flight.onEnd?.(call.model.turn, response);
    }
  }

  return {
    holds,
    moveTo(turn): void {
      const { asked = [], turn: first } = call.model;
      if (turn !== first) turn.asked.add(asked.flatMap(({ id }) => first.asked.take({ callId: id }) ?? []));
    },
    onFirstToken(): void {
      firstTokenMs = now() - sentAtMs;
    },
    async onWhole(reader, unwanted): Promise<Uint8Array> {
      // A reply that cannot be read cannot be judged, and must not pass where that matters.
      const response = holds ? complete(reader.response()) : received(reader);
      if (response.pending && (response.background || !reader.isEventStream)) {
        leaveInBackground(response.responseId, flight);
        return reader.withhold();
      }
      const judged = inFrame(frame, () => judgeReply(flight, response, unwanted));
      if (response.background) concludeInBackground(response.responseId, judged);
      const refusal = await judged;
      return refusal === undefined ? reader.release() : reader.refuse(refusal);
    },
    onLeft: (reader, atMs) => endEarly(reader, (response) => call.completeStreamed(response, atMs)),
    onBroken(reader, error): void {
      if (request.stream || received(reader).background) endEarly(reader, (response) => call.fail(error, response));
      else failAttempt(flight, error, true);
    },
  };
}

/** The request failed before anything was received. */
export function failAttempt({ call, onEnd }: Flight, error: unknown, mayRetry: boolean): MaybePromise<unknown> {
  const { turn } = call.model;
  const { client } = currentFrame();
  call.fail(error, undefined, mayRetry);
  if (client) client.giveUp = () => currentRuntime()?.loops.giveUp(turn);
  return onEnd?.(turn);
}
