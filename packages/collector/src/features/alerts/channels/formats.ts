import { createHmac } from 'node:crypto';
import type { ChannelConfig } from './config.ts';
import { fitLetter } from './fit-letter.ts';
import { answersWithCode, type Format, TOO_OFTEN, UNKNOWN_BOT } from './format.ts';

// Each chat format is the service's plainest, in which no markup is read.

const hmac = (key: string | Buffer, text: string): string => createHmac('sha256', key).update(text).digest('base64');
const secondsOf = (ms: number): string => String(Math.floor(ms / 1000));

/** Signed as the Standard Webhooks specification says, so that its libraries can verify it. */
const webhook: Format = {
  gapMs: 0,
  request({ url, secret = '' }, { type, atMs, title, lines, link, data }, { id, nowMs }) {
    const body = JSON.stringify({
      type,
      timestamp: new Date(atMs).toISOString(),
      data: { ...data, title, text: lines.join('\n'), url: link.url },
    });
    const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : secret;
    const timestamp = secondsOf(nowMs);
    const signature = `v1,${hmac(key, `${id}.${timestamp}.${body}`)}`;
    return { url, body, headers: { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signature } };
  },
};

const SLACK_ERRORS =
  /^(invalid_(payload|blocks|token)|no_(text|service|service_id|team|active_hooks)|channel_(not_found|is_archived)|action_prohibited|team_disabled|rate_limited|posting_to_general_channel_denied)$/;

const slackEscaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const slack: Format = {
  gapMs: 1000,
  request({ url }, letter) {
    const { title, body, link } = fitLetter(letter);
    const plain = (text: string): object => ({ type: 'section', text: { type: 'plain_text', text, emoji: false } });
    const anchor = { type: 'mrkdwn', text: `<${slackEscaped(link.url)}|${link.label}>`, verbatim: true };
    const blocks = [plain(title), plain(body), { type: 'section', text: anchor }];
    return { url, body: JSON.stringify({ text: slackEscaped(title), mrkdwn: false, unfurl_links: false, blocks }) };
  },
  confirms: (body) => body.trim() === 'ok',
  refusal: (body) => (SLACK_ERRORS.test(body) ? { en: `Refused with ${body}`, zh: `被拒绝：${body}` } : undefined),
};

const feishu: Format = {
  gapMs: 650,
  request({ url, secret, language }, letter, { nowMs }) {
    const { title, body, link } = fitLetter(letter);
    const content = [
      ...body.split('\n').map((text) => [{ tag: 'text', text }]),
      [{ tag: 'a', text: link.label, href: link.url }],
    ];
    const timestamp = secondsOf(nowMs);
    // The time and the secret together are the key, and what is signed is empty.
    const signed = secret === undefined ? {} : { timestamp, sign: hmac(`${timestamp}\n${secret}`, '') };
    const post = { [language === 'zh' ? 'zh_cn' : 'en_us']: { title, content } };
    return { url, body: JSON.stringify({ ...signed, msg_type: 'post', content: { post } }) };
  },
  ...answersWithCode(['code', 'StatusCode'], {
    11232: TOO_OFTEN,
    19001: UNKNOWN_BOT,
    19021: { en: 'the secret is wrong, or the clock is over an hour out', zh: '签名密钥有误，或时钟偏差超过一小时' },
    19022: { en: 'this IP address is not on the bot’s list', zh: 'IP 不在机器人的白名单中' },
    19024: { en: 'the bot’s keyword is missing; make it Navlog', zh: '缺少关键词，请将关键词设为 Navlog' },
  }),
};

const textMessage = (content: string): string => JSON.stringify({ msgtype: 'text', text: { content } });

const dingtalk: Format = {
  gapMs: 3200,
  request({ url, secret }, letter, { nowMs }) {
    const address = new URL(url);
    if (secret !== undefined) {
      address.searchParams.set('timestamp', String(nowMs));
      address.searchParams.set('sign', hmac(secret, `${nowMs}\n${secret}`));
    }
    return { url: address.href, body: textMessage(fitLetter(letter).text) };
  },
  ...answersWithCode(['errcode'], {
    130101: TOO_OFTEN,
    410100: TOO_OFTEN,
    300001: UNKNOWN_BOT,
    310000: {
      en: 'the secret, clock, keyword or IP address does not meet the bot’s security settings',
      zh: '加签密钥、时钟、关键词或 IP 不符合机器人的安全设置',
    },
  }),
};

const wecom: Format = {
  gapMs: 3200,
  request: ({ url }, letter) => ({ url, body: textMessage(fitLetter(letter).text) }),
  ...answersWithCode(['errcode'], { 45009: TOO_OFTEN, 93000: UNKNOWN_BOT }),
};

export const FORMATS: Record<ChannelConfig['type'], Format> = { webhook, slack, feishu, dingtalk, wecom };
