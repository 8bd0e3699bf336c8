import { randomUUID } from 'node:crypto';
import type { Config } from '../../../host/config.ts';
import { UserError } from '../../../model/user-error.ts';
import type { Language } from '../../../model/wording.ts';
import type { WithAlerts } from '../config.ts';
import { compose, type Letter } from '../wording/compose.ts';
import type { Message } from '../wording/message.ts';
import type { ChannelConfig } from './config.ts';
import { openChannel } from './open-channel.ts';
import { send } from './send.ts';

/** A message as a command writes it, with links to where the config says that the collector is. */
export function composeNow(config: Config & WithAlerts, message: Message, language: Language): Letter {
  const host = config.host.includes(':') ? `[${config.host}]` : config.host;
  const publicUrl = config.public_url ?? `http://${host}:${config.port}${config.base_path}`;
  const nowMs = Date.now();
  return compose(message, { language, publicUrl, names: config.dashboard, atMs: nowMs, nowMs });
}

/** Sends a message at once, with no outbox, and gives the cause if that fails. */
export async function sendNow(
  config: Config & WithAlerts,
  name: string,
  settings: ChannelConfig,
  message: Message,
): Promise<string | undefined> {
  const letter = composeNow(config, message, settings.language);
  try {
    return (await send(openChannel(name, settings), letter, { id: randomUUID(), nowMs: letter.atMs }))?.cause.en;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}
