import { expect, test } from 'vitest';
import { expandPlaceholders } from '../../../../../test/fixtures/redaction/load-cases.ts';
import { testRedactor } from '../../../../../test/fixtures/redaction/testing.ts';
import { redactionConfigSchema } from './config.ts';
import { redactStream } from './redact-stream.ts';

const { uncutText } = testRedactor();
const pretty = JSON.stringify([{ name: 'Ann Lee', phone: 5550134, note: 'a } in text' }], null, 2);

test.each([
  ['a private key', expandPlaceholders('before\n{{gen:pem:1}}\nafter')],
  ['pretty JSON', `\ufeff${pretty}\n`.replaceAll('\n', '\r\n')],
  ['JSON in a log', `INFO reply ${pretty}\nINFO open {\nINFO tel 5550135\n`],
  ['a label above its value', 'Phone:\n5550134\n'],
  ['a table', '\ufeffname,phone\r\nAnn Lee,5550134\r\nBo Chan,5550135\r\n'],
])('%s reads the same in chunks of any size', async (_, text) => {
  expect(uncutText(text)).not.toMatch(/555013|PRIVATE|Ann/);
  for (const size of [1, 7, 1000]) {
    const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
    const blocks = await Array.fromAsync(redactStream(chunks, uncutText, redactionConfigSchema.parse({})));
    expect(blocks.join('')).toBe(uncutText(text));
  }
});
