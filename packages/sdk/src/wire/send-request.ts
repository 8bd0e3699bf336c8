import { writeJson } from '../protocols/json.ts';
import type { Admitted } from './admit-request.ts';
import { failAttempt } from './listen-to-reply.ts';
import type { Outgoing } from './outgoing.ts';
import { pass } from './passing.ts';
import { failureOf, hideCredentials } from './provider-errors.ts';
import { like } from './relay-reply.ts';

const MAX_MENDS = 20;

/** A failure is recorded, and goes on to the caller as it came. */
export async function sendRequest(
  outgoing: Outgoing,
  { flight, body, isChanged, sent }: Admitted,
  mends = 0,
): Promise<Response> {
  let upstream: Response;
  let text = '';
  try {
    upstream = await (sent ??
      pass(flight.call.frame, outgoing.path, () => outgoing.send(isChanged ? writeJson(body) : undefined)));
    if (upstream.ok) return upstream;
    // A response cannot be made again with a status outside HTTP's range.
    if (upstream.body && upstream.status < 600) {
      const bytes = new Uint8Array(await upstream.arrayBuffer());
      text = new TextDecoder().decode(bytes);
      upstream = like(upstream, bytes, false);
    }
  } catch (error) {
    await failAttempt(flight, hideCredentials(error, outgoing), true);
    throw error;
  }
  const { status } = upstream;
  if (
    status === 400 &&
    flight.gate &&
    !outgoing.sendsOnce &&
    mends < MAX_MENDS &&
    outgoing.route.protocol.mendAfterError?.(body, text)
  ) {
    return sendRequest(outgoing, { flight, body, isChanged: true }, mends + 1);
  }
  // A redirect is followed by sending the request again, elsewhere.
  const mayRetry = status < 400 || status >= 500 || [408, 409, 429].includes(status);
  await failAttempt(flight, hideCredentials(failureOf(status, text), outgoing), mayRetry);
  return upstream;
}
