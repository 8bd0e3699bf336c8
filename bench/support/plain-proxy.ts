// The least that a gateway can do: pipe each request to the upstream and its reply back, over kept connections.
import { createServer, request as send } from 'node:http';
import type { AddressInfo } from 'node:net';

const { hostname, port } = new URL(process.argv[2] ?? '');

const server = createServer({ keepAliveTimeout: 75_000 }, (request, response) => {
  const { method, url: path, headers } = request;
  const sent = send({ hostname, port, method, path, headers }, (reply) =>
    reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
  );
  request.pipe(sent.on('error', () => response.destroy()));
}).listen(0, '127.0.0.1', () =>
  console.log(`The proxy is ready at http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
