import { Readable } from 'node:stream';
import { ServerInterceptingCall, type ServerInterceptor } from '@grpc/grpc-js';
import { COMPRESSIONS, inflateBody } from '../pipeline/otlp/inflate-body.ts';
import type { OtlpError } from '../pipeline/otlp/otlp-error.ts';
import { RPC_CODES } from '../pipeline/otlp/responses.ts';

/** A flag and a length. */
const PREFIX_BYTES = 5;

interface Decompressing {
  decompressMessage?(message: Buffer, encoding: string): Buffer | Promise<Buffer>;
}

async function unzstdMessage(message: Buffer): Promise<Buffer> {
  const chunks = await inflateBody(Readable.from([message.subarray(PREFIX_BYTES)]), 'zstd').catch((error: OtlpError) =>
    Promise.reject({ code: RPC_CODES[error.status], details: error.message }),
  );
  return Buffer.concat(chunks);
}

/**
 * grpc-js knows gzip and deflate, and has no way to register another compression, so this wraps a private method of each
 * call. Were that method to go, zstd would be refused as unsupported and all else would work.
 */
export const acceptZstd: ServerInterceptor = (_method, call) => {
  const base = call as Decompressing;
  const own = base.decompressMessage?.bind(base);
  if (!own) return new ServerInterceptingCall(call);
  base.decompressMessage = (message, encoding) =>
    encoding === 'zstd' ? unzstdMessage(message) : own(message, encoding);
  return new ServerInterceptingCall(call, {
    sendMetadata(metadata, next) {
      metadata.set('grpc-accept-encoding', ['identity', ...COMPRESSIONS].join());
      next(metadata);
    },
  });
};
