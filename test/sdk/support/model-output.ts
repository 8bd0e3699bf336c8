import { constants, crc32, deflateRawSync, gzipSync } from 'node:zlib';

const GZIP_HEADER = gzipSync('').subarray(0, 10);

/** Gzip that is flushed after each piece, so that a client can decode every event without the next. */
function compress(pieces, isComplete) {
  const blocks = pieces.map((piece) => deflateRawSync(piece, { finishFlush: constants.Z_SYNC_FLUSH }));
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(crc32(pieces.join('')));
  trailer.writeUInt32LE(Buffer.byteLength(pieces.join('')), 4);
  return Buffer.concat([GZIP_HEADER, ...blocks, ...(isComplete ? [deflateRawSync(''), trailer] : [])]);
}

/** Sends a reply, compressed if the client accepts that. One that is not complete is left open. */
export function sendReply(response, { status, headers, pieces, isComplete }) {
  const isGzip = /\bgzip\b/.test(response.req.headers['accept-encoding'] ?? '');
  response.writeHead(status, { ...(isGzip && { 'content-encoding': 'gzip' }), ...headers });
  for (const piece of isGzip ? [compress(pieces, isComplete)] : pieces) response.write(piece);
  if (isComplete) response.end();
}
