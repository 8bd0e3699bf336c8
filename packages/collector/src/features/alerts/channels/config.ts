import { z } from 'zod';
import { LANGUAGES } from '../../../model/wording.ts';

// These values are credentials, so no message here repeats one.

export const webhookUrlSchema = z
  .string()
  .trim()
  .refine((text) => /^https?:$/.test(URL.parse(text)?.protocol ?? ''), {
    error: 'Expected an address that begins with https:// or http://',
    abort: true,
  })
  .refine((text) => !new URL(text).username && !new URL(text).password, 'The address may not hold a user and password');

const secretSchema = z
  .string()
  .trim()
  .min(1, 'Expected a secret')
  .refine((text) => !text.startsWith('${'), 'To read an environment variable, write { env: NAME }');

const fromEnvironment = z.strictObject({
  env: z.string().regex(/^[A-Za-z_]\w*$/, 'Expected the name of an environment variable'),
});

const url = z.union([webhookUrlSchema, fromEnvironment], { error: 'Expected an address, or { env: NAME }' });
const secret = z.union([secretSchema, fromEnvironment], { error: 'Expected a secret as text, or { env: NAME }' });
const common = { url, language: z.enum(LANGUAGES).default('en') };

export const channelSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ ...common, type: z.literal('webhook'), secret }),
    z.strictObject({ ...common, type: z.literal(['feishu', 'dingtalk']), secret: secret.optional() }),
    z.strictObject({ ...common, type: z.literal(['slack', 'wecom']) }),
  ],
  { error: 'Expected a channel whose type is webhook, slack, feishu, dingtalk or wecom' },
);

export type ChannelConfig = z.output<typeof channelSchema>;
