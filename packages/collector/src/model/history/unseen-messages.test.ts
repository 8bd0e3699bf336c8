import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { shareAttributes } from './fold-attributes.ts';
import { TextPool } from './text-pool.ts';
import { UnseenMessages } from './unseen-messages.ts';

const KEY = 'gen_ai.input.messages';

const message = (id: number) => ({
  role: ['user', 'assistant', 'tool'][id % 3],
  parts: Array.from({ length: 1 + (id % 4) }, (_, part) => ({
    type: 'text',
    content: `${id}.${part} },{"a":[ `.repeat(id % 11 === 0 ? 400 : 30),
  })),
});

function reader() {
  const [pool, unseen] = [new TextPool(), new UnseenMessages()];
  return (ids: number[]) => {
    const left = unseen.of(shareAttributes({ [KEY]: JSON.stringify(ids.map(message)) }, pool))[KEY];
    return JSON.parse((left as string) ?? '[]');
  };
}

test('every message is given whole the first time that a history holds it', () => {
  const ids = fc.uniqueArray(fc.nat(60), { minLength: 5, maxLength: 40 });
  fc.assert(
    fc.property(fc.array(ids, { maxLength: 6 }), (histories) => {
      const [read, met] = [reader(), new Set()];
      for (const history of histories) {
        const given = read(history).map((each) => JSON.stringify(each));
        for (const id of history) if (!met.has(id)) expect(given).toContain(JSON.stringify(message(id)));
        for (const id of history) met.add(id);
      }
    }),
    { seed: 17, numRuns: 40 },
  );
});

test('a growing or sliding history gives little but what is new', () => {
  const read = reader();
  const ids = Array.from({ length: 200 }, (_, id) => id);
  const counts = ids.map((end) => read(ids.slice(Math.max(0, end - 100), end + 1)).length);
  expect(Math.max(...counts.slice(10))).toBeLessThan(10);
});
