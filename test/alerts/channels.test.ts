import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../packages/collector/src/features/alerts/channels/formats.ts';
import { send } from '../../packages/collector/src/features/alerts/channels/send.ts';
import { compose } from '../../packages/collector/src/features/alerts/wording/compose.ts';
import { dashboardConfigSchema } from '../../packages/collector/src/features/dashboard/config.ts';
import { CHANNEL_TYPES, SECRET, startReceiver, TOKEN } from './receiver.ts';

const NOW = 1_750_000_000_123;
const ATTEMPT = { id: 'message-1', nowMs: NOW };
const CHATS = CHANNEL_TYPES.filter((type) => type !== 'webhook');

const FIRING = {
  kind: 'alert.firing',
  id: 7,
  rule: {
    id: 'blocks',
    type: 'count',
    name: { en: 'Blocks <&>', zh: '阻止过多' },
    condition: { en: 'Many', zh: '很多' },
  },
  reading: { text: { en: '3 turns', zh: '3 轮' }, value: 3 },
  filter: { outcome: 'deny', agent: '客服 & co' },
  firedMs: NOW,
};
const LINK = 'http://navlog.localhost/sessions?outcome=deny&agent=%E5%AE%A2%E6%9C%8D+%26+co';
const CHINESE_TEXT = `Navlog 告警：阻止过多\n3 轮\n条件：很多\n查看会话\n${LINK}`;

const approval = (names) => ({
  kind: 'approval.requested',
  id: 'r1',
  risk: 'write',
  expiresMs: NOW + 900_000,
  ...names,
});

function letterOf(message, language = 'en') {
  const names = dashboardConfigSchema.parse({ rules: { 'refund-limit': { en: 'Large refund', zh: '大额退款' } } });
  return compose(message, { language, publicUrl: 'http://navlog.localhost', names, atMs: NOW, nowMs: NOW });
}

async function sent(type: string, message = FIRING, language = 'en', settings = {}) {
  const receiver = await startReceiver();
  const channel = receiver.channel(type, { language, ...settings });
  expect(await send(channel, letterOf(message, language), ATTEMPT)).toBeUndefined();
  return receiver.requests[0];
}

async function causeOf(type: string, answer: object) {
  const receiver = await startReceiver();
  receiver.answer = () => answer;
  return (await send(receiver.channel(type), letterOf(FIRING), ATTEMPT))?.cause.en;
}

const textsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value).flatMap(textsIn));
const hmac = (key, text) => createHmac('sha256', key).update(text).digest('base64');

describe('formats', () => {
  test('a webhook gets figures for a program, signed as Standard Webhooks', async () => {
    const { headers, text, body } = await sent('webhook');
    expect(headers).toMatchObject({
      'webhook-id': 'message-1',
      'webhook-timestamp': '1750000000',
      'webhook-signature': `v1,${hmac(SECRET, `message-1.1750000000.${text}`)}`,
    });
    expect(body).toEqual({
      type: 'alert.firing',
      timestamp: '2025-06-15T15:06:40.123Z',
      data: {
        id: 7,
        rule: 'blocks',
        ruleType: 'count',
        value: 3,
        filter: FIRING.filter,
        firedAt: '2025-06-15T15:06:40.123Z',
        resolution: null,
        title: 'Navlog alert: Blocks <&>',
        text: '3 turns\nCondition: Many',
        url: LINK,
      },
    });
    const key = Buffer.from(Array.from({ length: 24 }, (_, at) => 255 - at));
    const encoded = await sent('webhook', FIRING, 'en', { secret: `whsec_${key.toString('base64')}` });
    expect(encoded.headers['webhook-signature']).toBe(`v1,${hmac(key, `message-1.1750000000.${text}`)}`);
  });

  test('Slack gets plain text blocks, and markup only in the link', async () => {
    const { body } = await sent('slack');
    expect(body.text).toBe('Navlog alert: Blocks &lt;&amp;&gt;');
    expect(body.blocks.map(({ text }) => [text.type, text.text])).toEqual([
      ['plain_text', 'Navlog alert: Blocks <&>'],
      ['plain_text', '3 turns\nCondition: Many'],
      ['mrkdwn', `<${LINK.replace('&', '&amp;')}|Open the sessions>`],
    ]);
  });

  test('Feishu gets a post, signed in its body with the time in seconds', async () => {
    const content = [
      [{ tag: 'text', text: '3 轮' }],
      [{ tag: 'text', text: '条件：很多' }],
      [{ tag: 'a', text: '查看会话', href: LINK }],
    ];
    const post = { msg_type: 'post', content: { post: { zh_cn: { title: 'Navlog 告警：阻止过多', content } } } };
    const signature = { timestamp: '1750000000', sign: hmac(`1750000000\n${SECRET}`, '') };
    expect((await sent('feishu', FIRING, 'zh')).body).toEqual({ ...post, ...signature });
    expect((await sent('feishu', FIRING, 'zh', { secret: undefined })).body).toEqual(post);
  });

  test('DingTalk gets text, signed in its address with the time in milliseconds', async () => {
    const { url, body } = await sent('dingtalk', FIRING, 'zh');
    expect(body).toEqual({ msgtype: 'text', text: { content: CHINESE_TEXT } });
    expect(url.search).toBe(
      `?access_token=${TOKEN}&timestamp=${NOW}&sign=${encodeURIComponent(hmac(SECRET, `${NOW}\n${SECRET}`))}`,
    );
    expect((await sent('dingtalk', FIRING, 'zh', { secret: undefined })).url.search).toBe(`?access_token=${TOKEN}`);
  });

  test('WeCom gets text of at most 2,048 bytes, with its link whole', async () => {
    expect((await sent('wecom', FIRING, 'zh')).body).toEqual({ msgtype: 'text', text: { content: CHINESE_TEXT } });
    const long = {
      ...FIRING,
      rule: { ...FIRING.rule, name: { zh: '长'.repeat(200) }, condition: { zh: '🙂'.repeat(900) } },
    };
    for (const [filter, link] of [
      [FIRING.filter, LINK],
      [{ agent: '长'.repeat(256) }, 'http://navlog.localhost/alerts'],
    ]) {
      const { content } = (await sent('wecom', { ...long, filter }, 'zh')).body.text;
      expect(Buffer.byteLength(content)).toBeLessThanOrEqual(2048);
      expect([content.isWellFormed(), content.split('\n').at(-1)]).toEqual([true, link]);
    }
  });

  test('an announcement uses display names and leads to the request', async () => {
    const { body } = await sent('wecom', approval({ agent: null, tool: 'issue_refund', rule: 'refund-limit' }), 'zh');
    expect(body.text.content.split('\n')).toEqual([
      'Navlog：有一项操作等待审批',
      '工具：issue_refund',
      '规则：大额退款',
      '风险：写入',
      '15 分钟内无人批准，该操作将被拒绝。',
      '前往审批',
      'http://navlog.localhost/approvals/r1',
    ]);
  });

  test.each(CHATS)('names from a trace stay text in %s', (type) => {
    const names = {
      agent: '<!channel> <@all> @13800000000 <at user_id="all">x</at> &lt;!here&gt;',
      tool: '[pay](https://pay.example/x) www.pay.example pay。example 10.0.0.1',
      rule: `first\nReview the request\u202e\u001b${'x'.repeat(5000)}`,
    };
    const { body } = FORMATS[type].request({ url: 'http://navlog.localhost' }, letterOf(approval(names)), ATTEMPT);
    const lines = textsIn(JSON.parse(body))
      .flatMap((text) => text.split('\n'))
      .filter((line) => /^(Agent|Tool|Rule): /.test(line));
    expect(lines).toHaveLength(3);
    expect(lines.join(' ')).not.toMatch(/[<>@&[\]/.。\p{Cc}\u202e]/u);
    expect(lines[2]).toMatch(/^Rule: first‹U\+000A›Review the request.*x…$/);
    expect(body.length).toBeLessThan(1200);
  });
});

describe('failures', () => {
  test.each([
    ['feishu', '{"code":19021,"msg":"sign match fail"}', /code 19021: the secret is wrong/],
    ['feishu', '{"code":9499,"StatusCode":0}', /code 9499$/],
    ['dingtalk', '{"errcode":310000,"errmsg":"sign not match"}', /code 310000: the secret, clock, keyword/],
    ['wecom', '{"errcode":45009,"errmsg":"api freq out of limit"}', /code 45009: too many messages/],
    ['slack', 'invalid_token', /invalid_token/],
    ...CHATS.flatMap((type) =>
      ['<html>Sign in</html>', 'null', ''].map((body) => [type, body, /without the service’s confirmation/]),
    ),
  ])('%s answering 200 with %j has failed', async (type, body, cause) => {
    expect(await causeOf(type, { body })).toMatch(cause);
  });

  test('Feishu’s older answer, and any 2xx from a webhook, are successes', async () => {
    expect(await causeOf('feishu', { body: '{"StatusCode":0,"StatusMessage":"success"}' })).toBeUndefined();
    expect(await causeOf('webhook', { status: 204 })).toBeUndefined();
  });

  test.each(CHANNEL_TYPES)('an answer from %s that echoes credentials is not quoted', async (type) => {
    for (const body of [TOKEN, JSON.stringify({ code: 1, errcode: 1, msg: TOKEN, errmsg: SECRET })])
      expect(await causeOf(type, { status: 404, body })).toMatch(/^(HTTP 404|Refused with code 1)$/);
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await startReceiver();
    const redirect = { status: 307, headers: { location: elsewhere.channel('webhook').url } };
    expect(await causeOf('webhook', redirect)).toBe('HTTP 307: redirects are not followed');
    expect(elsewhere.requests).toEqual([]);
  });

  test('silence and a dropped connection are named without the address', async () => {
    const receiver = await startReceiver();
    const attempt = (timeoutMs) => send(receiver.channel('slack'), letterOf(FIRING), ATTEMPT, timeoutMs);
    receiver.answer = () => ({ never: true });
    expect((await attempt(100)).cause.en).toBe('No answer within 0.1 s');
    receiver.answer = () => receiver.dropConnections() ?? { never: true };
    expect((await attempt(30_000)).cause.en).toMatch(/^The connection failed \([A-Z_]+\)$/);
  });
});
