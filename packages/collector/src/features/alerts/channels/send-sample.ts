import { randomUUID } from 'node:crypto';
import type { Config } from '../../../host/config.ts';
import { UserError } from '../../../model/user-error.ts';
import type { WithAlerts } from '../config.ts';
import { compose } from '../wording/compose.ts';
import type { ChannelConfig } from './config.ts';
import { openChannel } from './open-channel.ts';
import { send } from './send.ts';

/** Sends a test message, and gives the cause if that fails. */
export async function sendSample(
  config: Config & WithAlerts,
  name: string,
  settings: ChannelConfig,
): Promise<string | undefined> {
  const host = config.host.includes(':') ? `[${config.host}]` : config.host;
  const publicUrl = config.public_url ?? `http://${host}:${config.port}${config.base_path}`;
  const nowMs = Date.now();
  const { language } = settings;
  const letter = compose({ kind: 'test' }, { language, publicUrl, names: config.dashboard, atMs: nowMs, nowMs });
  try {
    return (await send(openChannel(name, settings), letter, { id: randomUUID(), nowMs }))?.cause.en;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}
