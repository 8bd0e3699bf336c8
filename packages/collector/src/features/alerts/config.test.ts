import { parseYaml } from '@navlog/sdk/config';
import { expect, test, vi } from 'vitest';
import { openChannel } from './channels/open-channel.ts';
import { alertsConfigSchema, channelsFor } from './config.ts';

const CONFIG = `channels:
  ops:
    type: dingtalk
    url: https://chat.example/send?token=hush
    secret: { env: OPS_SECRET }
rules:
  - id: blocks
    type: rate
    where: { outcome: deny, task_type: refund }
    at_least: 20%
    window: 15m
    channels: [ops]
  - { id: spend, type: budget, daily: 500 CNY, tz: Asia/Shanghai }
`;

const parse = (text) => parseYaml(text, alertsConfigSchema, 'a.yaml');

test('a file saved with a BOM and CRLF reads like a clean one, as plain data', () => {
  const config = parse(`\uFEFF${CONFIG.replaceAll('\n', '\r\n')}`);
  expect(structuredClone(config)).toEqual(parse(CONFIG));
  expect(config.rules[0]).toMatchObject({
    where: { taskType: 'refund' },
    at_least: 20,
    window: 900_000,
    min_sample: 20,
  });
  expect([channelsFor(config, config.rules[1].channels), channelsFor(config, [])]).toEqual([['ops'], []]);
  expect(parse('channels:\nrules:\n')).toEqual({ channels: {}, rules: [], digests: [], check_every: 10_000 });
});

test.each([
  ['[ops]', '[ops, opps]', 'a.yaml:12: rules[0].channels[1]: No channel is called opps. The channels are: ops'],
  ['[ops]', 'constructor', 'a.yaml:12: rules[0].channels[0]: No channel is called constructor'],
  ['[ops]', '["https://chat.example/hush"]', 'a.yaml:12: rules[0].channels[0]: No channel has this name'],
  ['rules:', 'approvals: [desk]\nrules:', 'a.yaml:6: approvals[0]: No channel is called desk'],
  ['type: dingtalk', 'type: teams', 'a.yaml:3: channels.ops.type: Expected a channel whose type is webhook,'],
  ['type: dingtalk', 'type: wecom', 'a.yaml:5: channels.ops.secret: Unknown key'],
  ['https://', '', 'a.yaml:4: channels.ops.url: Expected an address that begins with https://'],
  ['https://', 'https://me:hush@', 'a.yaml:4: channels.ops.url: The address may not hold a user and password'],
  ['{ env: OPS_SECRET }', ['$', '{OPS_SECRET}'].join(''), 'a.yaml:5: channels.ops.secret: To read an environment'],
  ['OPS_SECRET', 'hush-hush', 'a.yaml:5: channels.ops.secret.env: Expected the name of an environment variable'],
  ['type: rate', 'type: ratio', 'a.yaml:8: rules[0].type: Expected a rule whose type is count,'],
  ['task_type', 'user', 'a.yaml:9: rules[0].where.user: Unknown key'],
  ['deny', 'denied', 'a.yaml:9: rules[0].where.outcome: Invalid option'],
  ['20%', '0.2', 'a.yaml:10: rules[0].at_least: Expected a share above 0% and up to 100%'],
  ['15m', '90s', 'a.yaml:11: rules[0].window: Expected whole minutes, from 1m to 7d'],
  ['15m', '15', 'a.yaml:11: rules[0].window: Expected a duration'],
  ['window', 'windw', 'a.yaml:11: rules[0].windw: Unknown key'],
  ['id: spend', 'id: blocks', 'a.yaml:13: rules[1].id: An earlier rule is also called blocks'],
  ['500 CNY', '500', 'a.yaml:13: rules[1].daily: Expected an amount and a currency'],
  ['Shanghai', 'Beijing', 'a.yaml:13: rules[1].tz: Expected an IANA time zone'],
  [', tz: Asia/Shanghai', '', 'a.yaml:13: rules[1].tz: This key is required'],
  [/budget.* \}/, 'any, where: {} }', 'a.yaml:13: rules[1].where: Say what to watch for'],
])('changing %s to %s names the line and key, and no credential', (from, to, message) => {
  const parseChanged = () => parse(CONFIG.replace(from, to));
  expect(parseChanged).toThrow(message);
  expect(parseChanged).not.toThrow('hush');
});

test('environment variables are read when a channel is opened', () => {
  const { ops } = parse(CONFIG).channels;
  expect(() => openChannel('ops', ops)).toThrow(
    'alerts.channels.ops.secret: the environment variable OPS_SECRET is not set',
  );
  vi.stubEnv('OPS_SECRET', 'hush\n');
  expect(openChannel('ops', ops).secret).toBe('hush');
  expect(() => openChannel('ops', { ...ops, url: { env: 'OPS_SECRET' } })).toThrow(
    /^alerts.channels.ops.url: the environment variable OPS_SECRET is wrong. Expected an address that begins with https:\/\/ or http:\/\/$/,
  );
  vi.unstubAllEnvs();
});

test.each([
  ['tenant:acme', ['tenant:acme']],
  ['"tenant: acme"', ['tenant:acme']],
  ['{tenant:acme}', ['tenant:acme']],
  ['[{ tenant: acme }, beta=true]', ['tenant:acme', 'beta:true']],
  ['{ release: "2.10", beta: true }', ['release:2.10', 'beta:true']],
  ['{ release: 2.10 }', /Put the value of release in quotes/],
  ['{}', /Name a tag/],
  ['acme', /KEY:VALUE/],
])('a rule reads the tag %s as meant, or refuses it', (tag, expected) => {
  const tagsOf = () =>
    parseYaml(`rules: [{ id: a, type: any, where: { tag: ${tag} } }]`, alertsConfigSchema, 'c.yaml').rules[0].where.tag;
  if (expected instanceof RegExp) expect(tagsOf).toThrow(expected);
  else expect(tagsOf()).toEqual(expected);
});
