export interface LastRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: Uint8Array | string;
}

// Inline, so that it survives a bundler. A lane goes on after a refusal, and ends when the collector cannot be reached.
const WORKER = `
const { lanes, lanesLeft } = process.getBuiltinModule('node:worker_threads').workerData;
const send = ({ url, method, headers, body }) => new Promise((resolve, reject) => {
  const { request } = process.getBuiltinModule(url.startsWith('https:') ? 'node:https' : 'node:http');
  request(url, { method, headers }, (response) => resolve(response.resume().statusCode)).on('error', reject).end(body);
});
const sendAll = async ({ requests, arrived }) => {
  for (const [index, request] of requests.entries()) {
    if ((await send(request)) < 300) Atomics.store(arrived, index, 1);
    Atomics.notify(lanesLeft, 0);
  }
};
const finish = () => { Atomics.sub(lanesLeft, 0, 1); Atomics.notify(lanesLeft, 0); };
for (const lane of lanes) sendAll(lane).then(finish, finish);`;

/**
 * Sends with no event loop: a thread does it while this one blocks. Lanes go side by side, each in order.
 * Gives up after a time with no progress, and says of each request whether it arrived.
 */
export function sendBlocking(requestsByLane: LastRequest[][], patienceMs: number): boolean[][] {
  const lanes = requestsByLane.map((requests) => ({ requests, arrived: sharedIntegers(requests.length) }));
  const lanesLeft = sharedIntegers(1).fill(lanes.length);
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  // No preloads: one of them may be Navlog itself.
  const env = { ...process.env, NODE_OPTIONS: '' };
  new Worker(WORKER, { eval: true, workerData: { lanes, lanesLeft }, execArgv: [], env }).unref();
  for (let left = lanes.length; left > 0; left = Atomics.load(lanesLeft, 0)) {
    if (Atomics.wait(lanesLeft, 0, left, patienceMs) === 'timed-out') break;
  }
  return lanes.map(({ arrived }) => Array.from(arrived, Boolean));
}

function sharedIntegers(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));
}
