import { createInterface } from 'node:readline';
import { afterAll, beforeAll } from 'vitest';
import { startPython } from '../support/python.ts';

/** One Python for a suite. The function runs a case of `python/MODULE.py`, with the clients pointed at a gateway. */
export function usePythonCases(harness, module: string) {
  let python: ReturnType<typeof startPython>;
  const waiting = [];
  beforeAll(() => {
    python = startPython(['test/gateway/python/worker.py', module], harness.model.env);
    createInterface(python.stdout).on('line', (line) => waiting.shift()(JSON.parse(line)));
  });
  afterAll(async () => {
    python?.kill();
    await python?.ended;
  });
  return async (name: string, gateway: { url: string }, options = {}) => {
    const answered = new Promise((resolve) => waiting.push(resolve));
    python.stdin.write(`${JSON.stringify([name, gateway.url, options])}\n`, () => {});
    const exited = python.ended.then(({ stderr }) => ({ error: `Python has exited: ${stderr}` }));
    const { value, error } = Object(await Promise.race([answered, exited]));
    if (error) throw new Error(`${name} ${JSON.stringify(options)}\n${error}`);
    return value;
  };
}
