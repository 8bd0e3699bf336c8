import { expect, test } from 'vitest';
import { createRandom } from '../../../../bench/support/load/random.ts';
import { Origins } from './index.ts';

test('a long session gives the same origins in bulk, also after its oldest texts have gone', () => {
  const random = createRandom(3);
  const both = [new Origins(), new Origins().inBulk()];
  /** As a call has it, and as a text may. */
  const spellings = (n: number) => [
    [`ACC-77${1000 + n}`, `acc 77${1000 + n}`],
    [`62220000${1000 + n}`, `6222 0000 ${1000 + n}`],
    [1200 + n, `¥${(1200 + n).toLocaleString('en')}.00`],
    [`B${n}`, `订单b${n}已发货`],
    [`${1900 + n}-05-07`, `May 7, ${1900 + n}`],
  ];
  const draw = () => random.pick(spellings(random.int(0, 190)));
  const kinds = new Set();
  for (let place = 0; place < 1500; place++) {
    const [text, echoes] = [`Note ${draw()[1]} here.`, random.chance(0.2) ? [String(draw()[0])] : []];
    const from = random.pick(['user', 'system', 'tool', 'tool', 'tool', 'words', 'stored']);
    const source = { from, via: 'result', untrusted: random.chance(0.5), place };
    for (const origins of both) {
      if (from === 'words') origins.addWords(text);
      else if (from === 'stored') origins.addStored(text);
      else origins.add(source, text, echoes);
      if (place === 1000) origins.shrinkTo(origins.chars * 0.8);
    }
    const [value] = draw();
    const [plain, bulk] = both.map((origins) => origins.trace(value));
    expect(bulk, String(value)).toEqual(plain);
    kinds.add(plain.from);
  }
  expect([...kinds].sort()).toEqual(['none', 'system', 'tool', 'user']);
});
