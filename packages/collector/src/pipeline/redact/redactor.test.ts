import { describe, expect, test, vi } from 'vitest';
import { kinds, spanWith, testRedactor } from '../../../../../test/fixtures/redaction/testing.ts';
import { WITHHELD } from '../../model/marker.ts';
import { redactionConfigSchema } from './config.ts';
import { Detector } from './detect/detector.ts';
import { MAX_VALUE_BYTES } from './text/cut.ts';

const redactor = testRedactor();
const PHONE = '13912345678';
const shown = (value) => JSON.parse(kinds(JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? 0 : item))));

describe('markers', () => {
  test('stay the same from release to release', () => {
    expect(redactor.text(`${PHONE} Ann@Shop.example`)).toMatchInlineSnapshot(`"[phone:dyya7jdov6] [email:ttuolidjoe]"`);
  });

  test('depend on the key', () => {
    expect(testRedactor({}, 'another key').text(PHONE)).not.toBe(redactor.text(PHONE));
  });

  test.each([
    [[PHONE, '+86 139-1234-5678', '8613912345678', '0086 139 1234 5678', '１３９１２３４５６７８']],
    [['(212) 555-0134', '+12125550134', '1-212-555-0134', '212.555.0134']],
    [['+44 7911 123456', '07911 123456', '+44 (0)7911 123456']],
    [['ann@shop.example', 'ANN@Shop.Example', 'ann%40shop.example']],
    [['4111111111111111', '4111-1111-1111-1111']],
    [['2001:db8::1f', '2001:0DB8:0:0:0:0:0:001f']],
  ])('are shared by the spellings %j, each of which finds it', (spellings) => {
    const marker = redactor.text(spellings[0]);
    expect(kinds(marker)).toMatch(/^<\w+>$/);
    for (const spelling of spellings) {
      expect(redactor.text(spelling)).toBe(marker);
      expect(redactor.markersFor(spelling)).toContain(marker);
    }
  });

  test.each([
    ['customer_name', 'Ann Lee', ' ann  lee '],
    ['收货地址', '望京西园 410楼1单元', '望京西园410楼1单元'],
    ['phone', '+1 212 555 0134', '12125550134'],
    ['ssn', '412-55-9087', '412559087'],
    ['password', 'hunter2', 'hunter2'],
  ])('of a %s are found from the bare value', (key, stored, typed) => {
    expect(redactor.markersFor(typed)).toContain(JSON.parse(redactor.text(JSON.stringify({ [key]: stored })))[key]);
  });

  test('are counted by kind, repeats included', () => {
    const fresh = testRedactor();
    for (const text of [PHONE, PHONE, 'ann@shop.example']) fresh.text(text);
    fresh.markersFor(PHONE);
    expect(fresh.takeCounts()).toEqual({ phone: 2, email: 1 });
    expect(fresh.takeCounts()).toEqual({});
  });
});

describe('ids', () => {
  const ids = ['ann@shop.example', 'Ann@shop.example', PHONE, `+86${PHONE}`, '139 1234 5678', `wa:${PHONE}`, 's-1'];

  test('stay distinct, and keep the marker of their value', () => {
    const stored = ids.map(redactor.identifier);
    expect(new Set(stored).size).toBe(ids.length);
    expect(stored.join()).not.toMatch(/shop|1234/);
    expect(stored[1]).toContain(redactor.text(ids[0]));
    expect(stored.at(-1)).toBe('s-1');
    expect(stored.map(redactor.identifier)).toEqual(stored);
  });

  test.each([
    'gen_ai.conversation.id',
    'session.id',
    'user.id',
    'enduser.id',
    'langfuse.user.id',
    'ai.telemetry.metadata.sessionId',
    'ai.settings.context.chatId',
    'traceloop.association.properties.thread_id',
  ])('are stored alike in %s', (key) => {
    for (const level of ['standard', 'no_content']) {
      const stored = ids.map((id) => testRedactor({ level }).span(spanWith({ [key]: id })).attributes[key]);
      expect(stored).toEqual(ids.map(redactor.identifier));
    }
  });

  test('that a policy compares stay equal', () => {
    const context = JSON.parse(redactor.text(JSON.stringify({ user: { id: ids[1] }, args: { user_id: ids[1] } })));
    expect([context.user.id, context.args.user_id]).toEqual(Array(2).fill(redactor.identifier(ids[1])));
  });
});

describe('records', () => {
  test('are redacted in every place and type', () => {
    const attributes = () => ({ [`to.${PHONE}`]: [Number(PHONE), { password: 1234, ok: true }], n: Number(PHONE) });
    const span = spanWith(attributes(), {
      name: `call ${PHONE}`,
      statusMessage: PHONE,
      events: [{ name: PHONE, timeNs: 1n, attributes: attributes() }],
      links: [{ traceId: '2', spanId: '2', attributes: attributes() }],
      origin: { resource: attributes(), scopeName: PHONE, scopeVersion: '1.2.3.4', scopeAttributes: attributes() },
    });
    const { origin } = span;
    const log = { eventName: PHONE, body: attributes(), attributes: attributes(), origin };
    const hidden = { 'to.<phone>': ['<phone>', { password: '<password>', ok: true }], n: '<phone>' };
    expect(shown(redactor.span(span))).toMatchObject({
      name: 'call <phone>',
      statusMessage: '<phone>',
      attributes: hidden,
      events: [{ name: '<phone>', attributes: hidden }],
      links: [{ attributes: hidden }],
      origin: { resource: hidden, scopeName: '<phone>', scopeVersion: '1.2.3.4', scopeAttributes: hidden },
    });
    expect(shown(redactor.log(log))).toMatchObject({ eventName: '<phone>', body: hidden, attributes: hidden });
    expect(log.origin).toBe(origin);
  });

  test('keep their structure', () => {
    const attributes = {
      'gen_ai.agent.name': 'Ann Lee',
      'gen_ai.tool.name': 'reset_password',
      'gen_ai.usage.input_tokens': 13912345678,
      'gen_ai.request.max_tokens': 4096,
      'gen_ai.response.id': 'chatcmpl-9fceb02d0ae598e95dc970b7',
      'decision.memory.key': 'home_address',
      'service.version': '10.3.15.78',
      'server.address': 'api.example.com',
    };
    expect(redactor.span(spanWith({ ...attributes })).attributes).toEqual(attributes);
  });

  test('treat odd keys as text, and lose no attribute whose key becomes a marker', () => {
    const attributes = JSON.parse(`{"__proto__":"${PHONE}","constructor":1,"a@b.example":2,"A@b.example":3}`);
    expect(shown(Object.values(redactor.span(spanWith(attributes)).attributes))).toEqual(['<phone>', 1, 2, 3]);
  });

  test('hide a cued value wherever the same span repeats it', () => {
    const span = spanWith({
      'decision.memory.key': 'customer_name',
      'decision.memory.value': '白云',
      escaped: '{"text":"\\u767d\\u4e91\\u4f60\\u597d"}',
      arguments: '{"phone":"5550134","n":5550134,"note":"try 5550134"}',
    });
    expect(shown(redactor.span(span).attributes)).toMatchObject({
      'decision.memory.value': '<name>',
      escaped: '{"text":"<name>\\u4f60\\u597d"}',
      arguments: '{"phone":"<phone>","n":5550134,"note":"try <phone>"}',
    });
  });

  test('withhold a value on which the redactor throws, and only that', () => {
    const fresh = testRedactor();
    const fault = vi.spyOn(Detector.prototype, 'find').mockImplementationOnce(() => {
      throw new Error('fault');
    });
    const { attributes } = fresh.span(spanWith({ a: `call ${PHONE}`, b: `ring ${PHONE}` }));
    fault.mockRestore();
    expect(shown(attributes)).toEqual({ a: WITHHELD, b: 'ring <phone>' });
    expect(fresh.takeCounts()).toEqual({ withheld: 1, phone: 1 });
  });
});

describe('large values', () => {
  test('are redacted before they are cut', () => {
    const text = redactor.text(`${'x'.repeat(MAX_VALUE_BYTES - 40)} ${PHONE} ${'字'.repeat(100)}`);
    expect(text.slice(-40)).toMatch(/x \[cut: 319 bytes\]$/);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(MAX_VALUE_BYTES);
  });

  test('stay JSON, and lose only the ends of their longest strings', () => {
    const contents = ['字"\n'.repeat(200_000), 'y'.repeat(700_000), 'short'];
    const messages = JSON.stringify(contents.map((content) => ({ role: 'user', content })));
    const stored = redactor.span(spanWith({ messages })).attributes.messages;
    expect(Buffer.byteLength(stored)).toBeLessThanOrEqual(MAX_VALUE_BYTES);
    expect(Buffer.byteLength(stored)).toBeGreaterThan(0.99 * MAX_VALUE_BYTES);
    const note = expect.stringMatching(/\[cut: \d+ bytes\]$/);
    expect(JSON.parse(stored).map(({ content }) => content)).toEqual([note, note, 'short']);
  });

  const data = Buffer.alloc(300, 7).toString('base64');
  const png = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(292)]).toString('base64');
  test.each([
    [{ type: 'image_url', image_url: { url: `data:image/png;base64,${data}` } }, 'image/png'],
    [{ type: 'blob', modality: 'image', content: data, mime_type: 'image/webp' }, 'image/webp'],
    [{ type: 'image', source: { type: 'base64', media_type: 'image/jpeg', data } }, 'image/jpeg'],
    [{ type: 'input_audio', input_audio: { data, format: 'wav' } }, 'wav'],
    [{ type: 'file', data, mediaType: 'application/pdf' }, 'application/pdf'],
    [{ type: 'image_generation_call', result: png }, 'image/png'],
  ])('inline media becomes its type and size (%#)', (part, type) => {
    const text = JSON.stringify([{ role: 'user', parts: [part] }]);
    const payload = new RegExp(`(?:data:[^,]+,)?[\\w+/]{${data.length}}`);
    expect(redactor.text(text)).toBe(text.replace(payload, `[media ${type}, 300 bytes]`));
  });

  test('JSON too deep to follow is still redacted', () => {
    expect(redactor.text(`${'['.repeat(50_000)}"${PHONE}"${']'.repeat(50_000)}`)).toContain('"[phone:');
  });
});

describe('config', () => {
  test('turns kinds off', () => {
    expect(kinds(testRedactor({ kinds: { ip: false } }).text(`203.0.113.9 ${PHONE}`))).toBe('203.0.113.9 <phone>');
  });

  test('allows values in any spelling, and by wildcard', () => {
    const { text } = testRedactor({ allow: ['400-800-1234', '*@shop.example'] });
    expect(kinds(text('tel 4008001234, Help@Shop.example, a@shop.example.org'))).toBe(
      'tel 4008001234, Help@Shop.example, <email>',
    );
  });

  test('adds keys, paths and patterns', () => {
    const own = testRedactor({
      keys: { health: ['diagnosis', '病史'] },
      paths: { note: ['$.customer.notes[*].text'] },
      patterns: { member: ['M-\\d{4}', 'badge (\\w+)'] },
    });
    const json = { mainDiagnosis: { code: 7 }, text: 'a', x: { customer: { notes: [{ text: 'b', by: 'M-1234' }] } } };
    expect(JSON.parse(kinds(own.text(JSON.stringify(json))))).toEqual({
      mainDiagnosis: { code: '<health>' },
      text: 'a',
      x: { customer: { notes: [{ text: '<note>', by: '<member>' }] } },
    });
    expect(kinds(own.text('病史：哮喘，badge K7'))).toBe('病史：<health>，badge <member>');
    expect(own.markersFor('M-1234')).toContain(own.text('M-1234'));
  });

  test('a pattern of the user does not read markers', () => {
    const { text } = testRedactor({ patterns: { word: ['[a-z2-7]{10}'] } });
    expect(text(text(PHONE))).toBe(text(PHONE));
  });

  test.each([
    [{ kinds: { emails: false } }, 'emails'],
    [{ patterns: { a: ['(?<=x)y'] } }, 'RE2'],
    [{ patterns: { a: ['x*'] } }, 'empty'],
    [{ paths: { a: ['customer..'] } }, 'path looks like'],
    [{ keys: { 'Bad Kind': ['x'] } }, 'lower-case'],
    [{ keys: { a: ['--'] } }, 'letter'],
  ])('refuses %j', (config, cause) => {
    expect(redactionConfigSchema.safeParse(config).error?.message).toContain(cause);
  });
});
