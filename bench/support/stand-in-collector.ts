// Answers a gateway as a collector with cores of its own would, and stores nothing.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { BookmarkReport } from '../../packages/sdk/src/policy/protocol.ts';

const server = createServer({ keepAliveTimeout: 75_000 }, async (request, response) => {
  if (request.url?.endsWith('/bookmarks')) {
    const { claims } = (await json(request)) as BookmarkReport;
    response.end(JSON.stringify({ hasPeers: false, taken: [], claimed: claims.map(() => null) }));
  } else request.resume().once('end', () => response.end(request.url === '/v1/traces' ? '' : '{}'));
}).listen(0, '127.0.0.1', () =>
  console.log(`The stand-in is ready at http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
