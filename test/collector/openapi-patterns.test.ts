import { expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';

test('no pattern in the OpenAPI document refuses what its route takes', async () => {
  await using collector = await startCollector();
  const document = await collector.get('openapi.json');
  const patterns = new Set<string>();
  JSON.stringify(document, (key, value) => {
    if (key === 'pattern' && typeof value === 'string') patterns.add(value);
    return value;
  });
  expect(patterns.size).toBeGreaterThan(3);
  for (const pattern of patterns) {
    // A pattern has no flags: the generator would write them into its text. Some readers assume `u`, and others do not.
    expect(pattern).not.toMatch(/\/[a-z]+$|\\[pP]\{/);
    expect(() => new RegExp(pattern, 'u')).not.toThrow();
  }

  // Routes take a trace id in either case, even where they then fold it.
  const inAddresses = Object.values(document.paths)
    .flatMap((path) => Object.values(path))
    .flatMap(({ parameters = [] }) => parameters)
    .filter(({ name, schema }) => name === 'traceId' && schema.pattern);
  expect(inAddresses.length).toBeGreaterThan(1);
  for (const { schema } of inAddresses) expect('aB09'.repeat(8)).toMatch(new RegExp(schema.pattern));
});
