import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { messagesJson, textMessage } from '../messages/messages.ts';
import { fromJsonText, MAX_STRING_LENGTH, MAX_VALUE_LENGTH, toJson, toText } from './to-text.ts';

describe('toJson', () => {
  it('writes JSON data as JSON.stringify does', async () => {
    const agrees = fc.property(fc.jsonValue(), (value) => void expect(toJson(value)).toBe(JSON.stringify(value)));
    await fc.assert(agrees, { seed: 5, numRuns: 300 });
  });

  it('names what JSON cannot hold', () => {
    const shared = { n: 1 };
    const revoked = Proxy.revocable({}, {});
    revoked.revoke();
    const value = {
      id: 1234567890123456789n,
      twice: [shared, shared],
      bytes: Buffer.alloc(5),
      map: new Map([['a', new Set([1])]]),
      error: new RangeError('Too far'),
      date: new Date(0),
      proxy: revoked.proxy,
      get broken() {
        throw new Error('No');
      },
    };
    value.self = value;
    expect(toJson(value)).toBe(
      '{"id":1234567890123456789,"twice":[{"n":1},{"n":1}],"bytes":"[binary, 5 bytes]","map":[["a",[1]]],' +
        '"error":{"name":"RangeError","message":"Too far"},"date":"1970-01-01T00:00:00.000Z",' +
        '"proxy":"[unreadable]","broken":"[unreadable]","self":"[circular]"}',
    );
  });

  it('stays valid and bounded for values that are huge, deep or endless', () => {
    const endless = () => ({ toJSON: endless });
    const doubled = Array.from({ length: 50 }).reduce((inner) => [inner, inner], 'leaf');
    const deep = Array.from({ length: 100_000 }).reduce((inner) => ({ inner }), 1);
    for (const value of [new Array(2 ** 31), Array(20).fill('x'.repeat(1e6)), doubled, deep, endless()]) {
      const json = toJson(value);
      expect(json.length).toBeLessThan(2 * MAX_VALUE_LENGTH);
      expect(JSON.stringify(JSON.parse(json))).toMatch(/truncated|too deeply/);
    }
  });
});

it('leaves no half of a number where it cuts a text', () => {
  const text = toText(`${'a '.repeat(MAX_STRING_LENGTH / 2 - 3)}13800138000`);
  expect(text.slice(-30)).toBe('a a …[truncated 11 characters]');
});

it('keeps the newest messages of a long history', () => {
  const history = Array.from({ length: 100 }, (_, index) => textMessage('user', `${index} ${'x'.repeat(100_000)}`));
  const kept = JSON.parse(messagesJson(history)).map(({ parts }) => parts[0].content.slice(0, 32));
  expect([kept[0], kept.at(-1).slice(0, 3)]).toEqual(['[truncated 89 earlier messages]', '99 ']);
});

it('reads long integers in JSON text without rounding them', () => {
  expect(toJson(fromJsonText('{"id":1234567890123456789,"price":1.5}'))).toBe('{"id":1234567890123456789,"price":1.5}');
});
