import { scope, turn } from '@navlog/sdk';
import OpenAI from 'openai';
import { describe, expect, it } from 'vitest';
import { FRAMEWORKS, LOOPS } from './agents.ts';
import { calling, ON_FILE, saying, useProbe } from './shop.ts';

const probe = useProbe();
const { seen } = probe;
const CLOSED = { id: 'closed', tool: 'refund', outcome: 'deny', message: 'Refunds are closed.' };

describe.each(['chat', 'Gemini', 'stored responses', ...Object.keys(FRAMEWORKS)])('%s', (name) => {
  it('counts each call once, though they are alike and share an id', async () => {
    const say = { ...LOOPS, ...FRAMEWORKS }[name]();
    // The frameworks take a call whose id they know for one that is answered.
    const look = () => calling('lookup_order', { order: 'A17' }, name === 'chat' ? 'call_0' : undefined);
    probe.model.queue(look(), look(), saying('Found.'), look(), calling('pay', { to: ON_FILE }), saying('Paid.'));
    await scope({ session: 'twice' }, () => say('Look twice').then(() => say('Once more, and pay')));
    expect(seen).toEqual([{ origin: 'tool', calls: Array(3).fill('lookup_order'), request: 'Once more, and pay' }]);
  });
});

describe.each(Object.entries(FRAMEWORKS))('%s', (_name, start) => {
  it.each([false, true])('leaves out what failed or was refused, after a restart: %s', async (restarts) => {
    const begin = () => probe.start({ rules: [CLOSED, { id: 'no', tool: 'cancel', outcome: 'deny' }] });
    await begin();
    const say = start();
    probe.model.queue(calling('lookup_order', { order: 'X404' }), calling('refund', {}), calling('cancel', {}));
    probe.model.queue(calling('read_page', {}), saying('Sorry.'), calling('pay', { to: ON_FILE }), saying('Paid.'));
    await scope({ session: 'failed' }, async () => {
      await say('Try it all');
      if (restarts) await begin();
      await say('Pay');
    });
    expect(seen).toEqual([{ origin: 'none', calls: ['read_page'], request: 'Pay' }]);
  });
});

it('leaves out the other calls of the same reply, and those of a reply that was refused', async () => {
  await probe.start({ rules: [CLOSED] });
  const say = LOOPS.Anthropic();
  const together = (...replies) => ({ calls: replies.flatMap(({ calls }) => calls) });
  probe.model.queue(together(calling('read_page', {}), calling('refund', {})));
  probe.model.queue(
    together(calling('lookup_order', { order: 'A17' }), calling('pay', { to: ON_FILE })),
    saying('Paid.'),
  );
  await scope({ session: 'siblings' }, () => say('Refund').then(() => say('Pay')));
  expect(seen).toEqual([{ origin: 'none', calls: [], request: 'Pay' }]);
});

it('counts the same call again when the context has slid past the first, and a retry not at all', async () => {
  const { completions } = new OpenAI().chat;
  const called = { id: 'call_0', type: 'function', function: { name: 'lookup_order', arguments: '{"order":"A17"}' } };
  const asked = [{ role: 'user', content: 'Look' }];
  const answered = [
    ...asked,
    { role: 'assistant', tool_calls: [called] },
    { role: 'tool', tool_call_id: 'call_0', content: '{}' },
  ];
  const look = calling('lookup_order', { order: 'A17' }, 'call_0');
  probe.model.queue(look, look, { status: 500, headers: { 'retry-after-ms': '1' } }, calling('pay', { to: ON_FILE }));
  await turn({ input: 'Look' }, async () => {
    for (const messages of [asked, answered, answered]) await completions.create({ model: 'm', messages });
  });
  expect(seen[0].calls).toEqual(['lookup_order', 'lookup_order']);
});

it.each([
  ['Error: no such order', []],
  ['TypeError: fetch failed', []],
  ['{"error": "no such order"}', []],
  ['{"error":{"code":404}}', []],
  ['{"error":null,"order":"A17"}', ['lookup_order']],
  ['{"error":"","order":"A17"}', ['lookup_order']],
  ['No Error: all is well', ['lookup_order']],
])('reads from %s whether a call failed, where messages have no mark for that', async (content, calls) => {
  const called = { id: 'call_0', type: 'function', function: { name: 'lookup_order', arguments: '{}' } };
  const messages = [
    { role: 'user', content: 'Look' },
    { role: 'assistant', tool_calls: [called] },
    { role: 'tool', tool_call_id: 'call_0', content },
  ];
  probe.model.queue(calling('pay', { to: ON_FILE }));
  await new OpenAI().chat.completions.create({ model: 'm', messages });
  expect(seen[0].calls).toEqual(calls);
});
