import { promisify } from 'node:util';
import { type handleUnaryCall, type MethodDefinition, Server, ServerCredentials, status } from '@grpc/grpc-js';
import type { Gate } from '../host/feature.ts';
import type { Ingest } from '../host/serving-host.ts';
import type { Signal } from '../model/records.ts';
import { MAX_BODY_BYTES } from '../pipeline/otlp/limits.ts';
import { OtlpError } from '../pipeline/otlp/otlp-error.ts';
import { encodeReceipt, RPC_CODES, unlessForbidden } from '../pipeline/otlp/responses.ts';
import { acceptZstd } from './grpc-zstd.ts';

const PATHS: Record<Signal, string> = {
  traces: '/opentelemetry.proto.collector.trace.v1.TraceService/Export',
  logs: '/opentelemetry.proto.collector.logs.v1.LogsService/Export',
  metrics: '/opentelemetry.proto.collector.metrics.v1.MetricsService/Export',
};

const asIs = (bytes: Buffer): Buffer => bytes;

/** Messages stay bytes here: a worker decodes them, as it does those that come over HTTP. */
function exportMethod(signal: Signal): MethodDefinition<Buffer, Buffer> {
  return {
    path: PATHS[signal],
    requestStream: false,
    responseStream: false,
    requestSerialize: asIs,
    requestDeserialize: asIs,
    responseSerialize: asIs,
    responseDeserialize: asIs,
  };
}

function exportHandler(ingest: Ingest, gate: Gate, signal: Signal): handleUnaryCall<Buffer, Buffer> {
  return async (call, respond) => {
    try {
      const receipt = await ingest.store(async (reserve) => {
        const reach = await gate.admitExporter({
          authorization: call.metadata.get('authorization')[0]?.toString(),
          peer: call.getPeer(),
        });
        reserve(call.request.length);
        return { signal, encoding: 'protobuf', reach, body: new Uint8Array(call.request) };
      });
      respond(null, encodeReceipt(signal, 'protobuf', unlessForbidden(receipt)));
    } catch (error) {
      if (error instanceof OtlpError) respond({ code: RPC_CODES[error.status], details: error.message });
      else respond({ code: status.UNAVAILABLE, details: 'Nothing was stored. Try again.' });
    }
  };
}

/** Serves OTLP/gRPC without TLS, and resolves once it listens. */
export async function serveGrpc(
  ingest: Ingest,
  gate: Gate,
  address: string,
): Promise<{ port: number; stop(): Promise<void> }> {
  const server = new Server({ 'grpc.max_receive_message_length': MAX_BODY_BYTES, interceptors: [acceptZstd] });
  for (const signal of ['traces', 'logs', 'metrics'] as const) {
    server.addService({ Export: exportMethod(signal) }, { Export: exportHandler(ingest, gate, signal) });
  }
  const port = await promisify(server.bindAsync.bind(server))(address, ServerCredentials.createInsecure());
  return { port, stop: promisify(server.tryShutdown.bind(server)) };
}
