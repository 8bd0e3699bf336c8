import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { Client, credentials, Metadata } from '@grpc/grpc-js';
import { accessConfigSchema } from '../../packages/collector/src/features/access/config.ts';
import { createToken, revokeToken } from '../../packages/collector/src/features/access/tokens/tokens.ts';
import type { Area } from '../../packages/collector/src/model/reach.ts';
import { startCollector } from '../../packages/collector/src/server/collector.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { scratchDir } from '../support/collector.ts';

/** A collector in this process, so that a test can read its routes and make tokens without the command line. */
export async function startInProcess({ access = {}, ...settings }: Record<string, unknown> = {}) {
  const dir = scratchDir();
  const collector = await startCollector({
    ...readConfig(undefined),
    port: 0,
    db: join(dir, 'navlog.db'),
    log_level: 'silent',
    access: accessConfigSchema.parse(access),
    ...settings,
  });
  const { db } = collector.host;
  const stop = () => collector.stop().finally(() => rmSync(dir, { recursive: true, force: true }));
  return {
    ...collector,
    url: collector.url.replace('0.0.0.0', '127.0.0.1'),
    token: (role, name = role, area?: Area) => db.write((trx) => createToken(trx, { name, role, area }, 'test')),
    revoke: (name) => db.write((trx) => revokeToken(trx, name, 'test')),
    stop,
    [Symbol.asyncDispose]: stop,
  };
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Unlike `fetch`, it sends any header, Host included. A write's body is `{}` unless given. */
export async function call(url: string, route: string, headers = {}, body: unknown = {}) {
  const [method, path] = route.split(' ');
  const isRead = method === 'GET' || method === 'DELETE';
  const sent = request(url + path, { method, headers: { 'content-type': 'application/json', ...headers } });
  sent.end(isRead ? undefined : JSON.stringify(body));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const isStream = response.headers['content-type']?.includes('event-stream');
  const text = isStream ? '' : Buffer.concat(await response.toArray()).toString();
  if (isStream) response.destroy();
  return { status: response.statusCode, headers: response.headers, text, json: () => JSON.parse(text) };
}

export const statusOf = async (...args: Parameters<typeof call>) => (await call(...args)).status;

/** The headers of a browser that has signed in with the token. */
export async function signIn(url: string, token: string) {
  const { headers, text } = await call(url, 'POST /api/v1/sign-in', {}, { token });
  const cookie = headers['set-cookie']?.[0]?.split(';')[0];
  if (!cookie) throw new Error(`No sign-in: ${text}`);
  return { cookie };
}

/** The status code of an empty export over gRPC. */
export function grpcExport(port, headers: Record<string, string> = {}, service = 'trace.v1.TraceService') {
  const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 });
  const metadata = Metadata.fromHttp2Headers(headers);
  const asIs = (bytes: Buffer) => bytes;
  const path = `/opentelemetry.proto.collector.${service}/Export`;
  return new Promise<number>((resolve) => {
    client.makeUnaryRequest(path, asIs, asIs, Buffer.alloc(0), metadata, (error) => resolve(error?.code ?? 0));
  }).finally(() => client.close());
}

export async function listenOnLoopback(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { port: (server.address() as { port: number }).port, close, [Symbol.dispose]: close };
}

/** A reverse proxy that rewrites Host, as nginx does. `route` gives the whole address for a path, or nothing for a 404. */
export async function startProxy(route: (path: string) => string | undefined) {
  const server = await listenOnLoopback((incoming, outgoing) => {
    const target = route(incoming.url);
    if (!target) return outgoing.writeHead(404).end();
    const headers = { ...incoming.headers, host: new URL(target).host, 'x-forwarded-for': '127.0.0.1' };
    const onward = request(target, { method: incoming.method, headers }, (answer) => {
      answer.on('error', () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    outgoing.on('close', () => onward.destroy());
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  });
  return { ...server, url: `http://127.0.0.1:${server.port}` };
}
