import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { hex } from '../support/otlp.ts';

/** Two English words in a row, outside a quoted command. */
const ENGLISH = /[a-z]{2,} [a-z]{2,}/;
const unquoted = (message: string) => message.replace(/“.*?”/g, '');

describeOnEachDatabase('a refusal', (newDatabase) => {
  let collector: TestCollector;
  let operations: { method: string; path: string; details }[];
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const { paths } = await collector.get('openapi.json');
    operations = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, details]) => ({ method: method.toUpperCase(), path, details })),
    );
  });
  afterAll(() => collector?.stop());

  async function ask(method: string, path: string, language: string, body?: object) {
    const headers = { 'accept-language': language, 'content-type': 'application/json' };
    const response = await collector.fetch(path, { method, headers, body: body && JSON.stringify(body) });
    return { status: response.status, message: response.ok ? '' : (await response.json()).message };
  }
  const filled = (path: string, value: string) => path.replace(/\{\w+\}/g, value);

  test('names an unknown query parameter, on every route but the one that a sign-in provider calls', async () => {
    for (const { method, path } of operations.filter(({ path }) => !path.endsWith('/oidc/callback'))) {
      const answer = await ask(method, `${filled(path, '1')}?minAmount=5`, 'en');
      expect(answer, path).toEqual({ status: 400, message: expect.stringMatching(/^minAmount: no such parameter/) });
    }
    expect((await ask('GET', '/api/v1/sessions?mincost=5', 'en')).message).toMatch(/^mincost: .* takes .*minCost/);
  });

  test('is in Chinese for the Chinese viewer, whatever is wrong with an id, a parameter or a body', async () => {
    const english: string[] = [];
    let refusals = 0;
    const viewers = operations.filter(({ path }) => !/\/(agent|oidc|live|sign-out)\b/.test(path));
    for (const { method, path, details } of viewers) {
      const names = (details.parameters ?? []).filter((it) => it.in === 'query').map(({ name }) => name);
      const queries = ['minAmount=5', ...names.flatMap((name) => [`${name}=-!`, `${name}=${'9'.repeat(5000)}`])];
      const fields = Object.keys(details.requestBody?.content['application/json']?.schema.properties ?? {});
      const bodies = fields.flatMap((name) => ['', '-!', 'x'.repeat(300_000), []].map((value) => ({ [name]: value })));
      const empty = method === 'GET' ? undefined : {};
      const tries = [
        ...['1', '-!', hex(16)].map((id) => [filled(path, id), empty]),
        ...queries.map((query) => [`${filled(path, hex(16))}?${query}`, empty]),
        ...bodies.map((body) => [filled(path, hex(16)), body]),
      ];
      for (const [url, body] of tries) {
        const { status, message } = await ask(method, url, 'zh', body);
        if (status < 400) continue;
        refusals++;
        if (status >= 500 || ENGLISH.test(unquoted(message)) || !/\p{Script=Han}/u.test(message))
          english.push(`${method} ${path}: ${status} ${message}`);
      }
    }
    expect([...new Set(english)]).toEqual([]);
    expect(refusals).toBeGreaterThan(200);
  });
});
