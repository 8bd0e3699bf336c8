import { RunnableLambda } from '@langchain/core/runnables';
import { ChatOpenAI } from '@langchain/openai';
import { BlockedError, flush, scope, tool, turn } from '@navlog/sdk';
import { isTagKey, TAG_LIMITS, TAG_PREFIX } from '@navlog/sdk/conventions';
import { parsePolicy, replayVerdict } from '@navlog/sdk/policy';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PHONE, stepsOf, useHarness, verdictsOf } from '../sdk/support/harness.ts';
import { converse, REFUNDS } from '../wire/conversations.ts';

const harness = useHarness();
const pay = tool('pay', async () => 'paid');
const POLICY = { ...REFUNDS, tools: { ...REFUNDS.tools, pay: { risk: 'write' } } };
const denying = (when, stage = 'tool') => ({ ...POLICY, rules: [{ id: 'tagged', stage, when, outcome: 'deny' }] });
const numbered = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, 'v']));
const payWith = (tags) => turn({ input: 'Refund', tags }, async () => pay({ amount: 200 })).catch((error) => error);

/** The tags on a turn's root, as the collector stored them. */
async function tagsOf({ traceId }) {
  const { resourceSpans } = await harness.collector.get(`turns/${traceId}/spans`);
  const spans = resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans));
  const { attributes } = spans.find(({ name }) => name.startsWith('invoke_agent'));
  const tags = attributes.filter(({ key }) => key.startsWith(TAG_PREFIX));
  return Object.fromEntries(tags.map(({ key, value }) => [key.slice(TAG_PREFIX.length), value.stringValue]));
}

function watchWarnings() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return () => warn.mock.calls.flat();
}

describe('recording', () => {
  it('merges the tags of init, scopes and the turn as text, even with no content captured', async () => {
    await harness.init({ capture: false, tags: { release: 2.4, tenant: 'none', channel: 'web' } });
    const [recorded] = await harness.record(() =>
      scope({ tags: { tenant: 'outer', beta: false } }, () =>
        turn({ input: 'Hi', tags: { tenant: 'acme', channel: null, gone: undefined, 地区: '华东' } }, () => 'Hello'),
      ),
    );
    expect(await tagsOf(recorded)).toEqual({
      release: '2.4',
      tenant: 'acme',
      channel: 'web',
      beta: 'false',
      地区: '华东',
    });
  });

  it.each([
    ['a turn inferred at the wire', () => converse('chat', {}).say('Where is order A1?')],
    [
      'a framework’s run',
      () =>
        RunnableLambda.from(String)
          .pipe(new ChatOpenAI({ model: 'm' }))
          .invoke('Hi'),
    ],
  ])('tags %s', async (_kind, work) => {
    await harness.init({ tags: { release: 'r1' } });
    const turns = await harness.record(() => scope({ tags: { tenant: 'acme' } }, work));
    expect(await Promise.all(turns.map(tagsOf))).toEqual([{ release: 'r1', tenant: 'acme' }]);
  });

  it('tags a turn that is still running', async () => {
    await harness.init();
    await turn({ tags: { tenant: 'acme' } }, async (running) => {
      await flush();
      await harness.collector.settle();
      expect(await tagsOf(running)).toEqual({ tenant: 'acme' });
    });
  });

  it('records within the bounds, warns once of each, and still shows rules every tag whole', async () => {
    const warnings = watchWarnings();
    await harness.init({ policy: denying("tags['a:b'] == 'x' && size(tags.long) == 300 && has(tags.k19)") });
    const tags = { 'a:b': 'x', long: 'z '.repeat(150), ...numbered(20) };
    const turns = await harness.record(() => Promise.all([payWith(tags), payWith(tags)]));
    const { long, ...others } = await tagsOf(turns[0]);
    expect(others).toEqual(numbered(15));
    expect(long).toMatch(/^[z ]+…\[truncated \d+ characters\]$/);
    expect(long.length).toBeLessThanOrEqual(TAG_LIMITS.valueChars);
    expect(warnings()).toEqual(['"a:b"', '"k15"', '"long"'].map((key) => expect.stringContaining(key)));
    expect(stepsOf(turns[0], 'verdict').at(-1)).toMatchObject({ outcome: 'deny', rule: 'tagged', category: null });
  });

  it('takes the names of an object’s own machinery as plain keys', async () => {
    await harness.init({ policy: denying("tags['__proto__'] == 'a' && !has(tags.constructor)") });
    const tags = JSON.parse('{"__proto__":"a","toString":"b"}');
    const [recorded] = await harness.record(() => payWith(tags));
    expect(Object.entries(await tagsOf(recorded))).toEqual(Object.entries(tags));
    expect(stepsOf(recorded, 'verdict').at(-1)).toMatchObject({ outcome: 'deny', category: null });
  });

  it('knows a key', () => {
    const good = ['tenant', 'app.release-2_b', '地区', 'क्षेत्र', 'k'.repeat(64)];
    expect([...good, '', 'a:b', 'a b', 'a\n', 'k'.repeat(65)].filter(isTagKey)).toEqual(good);
  });
});

describe('rules', () => {
  it.each(['input', 'tool', 'output'])('read tags at the %s stage, and deny for a missing one', async (stage) => {
    await harness.init({
      policy: denying("tags.tenant == 'acme' && tags.release == '7'", stage),
      tags: { release: 7 },
    });
    const turns = await harness.record(async () => {
      for (const tenant of ['acme', 'other', undefined]) await payWith({ tenant });
    });
    const denials = turns.map((each) => stepsOf(each, 'verdict').filter(({ outcome }) => outcome === 'deny'));
    expect(denials).toMatchObject([[{ stage, category: null }], [], [{ stage, category: 'policy-error' }]]);
  });

  it('judge a call in a model’s reply', async () => {
    await harness.init({ policy: denying("'tenant' in tags && args.amount > 100") });
    const { say, ran } = converse('chat', {});
    const turns = await harness.record(async () => {
      await scope({ tags: { tenant: 'acme' } }, () => say('Please refund 200 on order A1'));
      await say('Please refund 201 on order A1');
    });
    expect(turns.flatMap(verdictsOf)).toEqual(['deny tagged', 'allow risk-write']);
    expect(ran).toEqual(['refund 201']);
  });

  it('judge an allowed call again when it runs under other tags', async () => {
    await harness.init({ policy: denying('has(tags.frozen)') });
    const call = { id: 'call_1', name: 'lookup_order', args: { order: 'A1' } };
    harness.model.queue({ calls: [call] });
    const running = turn({ input: 'Look' }, async () => {
      await new OpenAI().chat.completions.create({ model: 'm', messages: [{ role: 'user', content: 'Look' }] });
      return scope({ tags: { frozen: true } }, () => tool('lookup_order', async () => 'found')(call.args));
    });
    await expect(running).rejects.toBeInstanceOf(BlockedError);
  });

  it('allow nothing when the tags are not an object, which does not disturb an unguarded agent', async () => {
    const warnings = watchWarnings();
    await expect(harness.init({ tags: ['acme'] })).rejects.toThrow('tags must be an object');
    await harness.init();
    expect(await payWith(['acme'])).toBe('paid');
    expect(warnings()).toEqual([expect.stringContaining('Tags must be an object')]);
    await harness.init({ policy: denying('has(tags.tenant)') });
    const guarded = scope({ tags: new Map([['tenant', 'acme']]) }, async () => payWith({ channel: 'web' }));
    expect(await guarded).toBeInstanceOf(TypeError);
  });

  it('may still name a function or a macro’s variable `tags`', async () => {
    const policy = denying("tags.own == 'a' && tags().exists(tags, tags.own == 'b')");
    await harness.init({ policy, functions: { tags: () => [{ own: 'b' }] } });
    expect(await payWith({ own: 'a' })).toMatchObject({ rule: 'tagged', category: undefined });
  });
});

describe('a back-test', () => {
  const replay = (when, context, tags) =>
    replayVerdict(parsePolicy(JSON.stringify(denying(when)), 'policy.json'), {
      stage: 'tool',
      tool: 'pay',
      arguments: '{}',
      context,
      fallback: { time: '2027-01-01T00:00:00Z', tags },
    }).outcome;

  it('judges a new rule by the tags that the guard saw, of which a redacted one is unknown', async () => {
    await harness.init({ policy: POLICY });
    const [recorded] = await harness.record(() => payWith({ tenant: 'acme', caller: PHONE }));
    const { context } = stepsOf(recorded, 'verdict').at(-1);
    const conditions = ["tags.tenant == 'acme'", 'has(tags.other)', `tags.caller == '${PHONE}'`];
    expect(conditions.map((when) => replay(when, context))).toEqual(['deny', 'allow', 'undetermined']);
  });

  it('judges an unguarded call by the turn’s tags, of which there may have been more than were kept', () => {
    expect(replay("tags.k0 == 'v'", null, numbered(16))).toBe('deny');
    expect(replay('has(tags.other)', null, numbered(15))).toBe('allow');
    expect(replay('has(tags.other)', null, numbered(16))).toBe('undetermined');
  });
});
