import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import { decoderOf } from '@navlog/sdk/relay';
import { Refusal } from './refusal.ts';

const MIB = 2 ** 20;
/** Providers take up to 50 MB in a model call, and files of up to 2 GB. */
const MAX_CALL_BYTES = 64 * MIB;
const MAX_OTHER_BYTES = 4096 * MIB;
/** Of all the model calls that are under way. Other bodies are never held. */
const MAX_HELD_BYTES = 512 * MIB;
/** Parsed, a list of empty objects takes twenty times the room of its text. */
const MAX_VALUES = 2_000_000;
const [QUOTE, COMMA, LIST, BACKSLASH, OBJECT] = Buffer.from('",[\\{');

let heldBytes = 0;

function tooLarge(isCall: boolean): Refusal {
  const [what, maxBytes] = isCall ? ['A model call', MAX_CALL_BYTES] : ['A request', MAX_OTHER_BYTES];
  return new Refusal(413, 'body-too-large', `${what} may have at most ${maxBytes / MIB} MiB.`);
}

export const hasBody = ({ headers }: IncomingMessage): boolean =>
  Number(headers['content-length']) > 0 || headers['transfer-encoding'] !== undefined;

/** Refuses a body by its stated length, or else tells a caller who waits for leave to send it. */
export function inviteBody({ headers }: IncomingMessage, response: ServerResponse, isCall: boolean): void {
  if (Number(headers['content-length']) > (isCall ? MAX_CALL_BYTES : MAX_OTHER_BYTES)) throw tooLarge(isCall);
  if (headers.expect) response.writeContinue();
}

export function pipeBody(request: IncomingMessage, sent: ClientRequest): void {
  let bytes = 0;
  request.pipe(sent);
  request.on('data', ({ length }: Buffer) => {
    bytes += length;
    if (bytes > MAX_OTHER_BYTES) sent.destroy(tooLarge(false));
  });
}

/** The body of a model call, uncompressed. It counts as held until the response is over. */
export async function readBody(request: IncomingMessage, response: ServerResponse): Promise<Buffer> {
  const encoding = request.headers['content-encoding']?.toLowerCase() || 'identity';
  const decoder = decoderOf(encoding);
  if (!decoder && encoding !== 'identity')
    throw new Refusal(415, 'unknown-encoding', 'A body may be compressed with gzip, deflate, br or zstd.');
  const source = decoder ? request.pipe(decoder) : request;
  const chunks: Buffer[] = [];
  let bytes = 0;
  await new Promise((resolve, reject) => {
    const drop = (error?: Error): void => {
      source.off('data', keep);
      decoder?.destroy();
      heldBytes -= bytes;
      chunks.length = bytes = 0;
      reject(error);
    };
    const keep = (chunk: Buffer): void => {
      chunks.push(chunk);
      bytes += chunk.length;
      heldBytes += chunk.length;
      if (bytes > MAX_CALL_BYTES) drop(tooLarge(true));
      else if (heldBytes > MAX_HELD_BYTES) {
        const message = `The gateway holds ${MAX_HELD_BYTES / MIB} MiB of model calls already. Try again shortly.`;
        drop(new Refusal(503, 'gateway-full', message, true));
      }
    };
    source.on('data', keep).once('end', resolve);
    response.once('close', drop);
    decoder?.once('error', () => drop(new Refusal(400, 'bad-encoding', `The body is not valid ${encoding}.`)));
  });
  const body = Buffer.concat(chunks.splice(0));
  if (body.length > MAX_VALUES && countValues(body) > MAX_VALUES)
    throw new Refusal(413, 'body-too-large', `A model call may have at most ${MAX_VALUES} JSON values.`);
  return body;
}

function countValues(json: Buffer): number {
  let count = 0;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) isInString = !isInString;
    else if (!isInString && (byte === COMMA || byte === LIST || byte === OBJECT)) count++;
  }
  return count;
}
