import { UserError } from '../../../model/user-error.ts';
import { type ChannelConfig, webhookUrlSchema } from './config.ts';

/** `url` and `secret` are credentials: they go into requests and nowhere else. */
export interface Channel extends Pick<ChannelConfig, 'type' | 'language'> {
  name: string;
  url: string;
  secret: string | undefined;
}

/** Environment variables are read here and not with the config, so that commands which send nothing do not need them. */
export function openChannel(name: string, config: ChannelConfig): Channel {
  const read = (key: string, value: ChannelConfig['url']): string => {
    if (typeof value === 'string') return value;
    const fail = (problem: string): never => {
      throw new UserError(`alerts.channels.${name}.${key}: the environment variable ${value.env} ${problem}`);
    };
    const text = Object.hasOwn(process.env, value.env) ? process.env[value.env]?.trim() : undefined;
    if (!text) return fail('is not set');
    const issue = key === 'url' ? webhookUrlSchema.safeParse(text).error?.issues[0] : undefined;
    return issue ? fail(`is wrong. ${issue.message}`) : text;
  };
  return {
    name,
    type: config.type,
    language: config.language,
    url: read('url', config.url),
    secret: 'secret' in config && config.secret !== undefined ? read('secret', config.secret) : undefined,
  };
}
