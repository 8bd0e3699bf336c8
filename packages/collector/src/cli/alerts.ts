import { Command, Option } from 'commander';
import { channelsFor, unknownChannel, type WithAlerts } from '../features/alerts/config.ts';
import type { Message } from '../features/alerts/wording/message.ts';
import type { Config } from '../host/config.ts';
import { UserError } from '../model/user-error.ts';
import { LANGUAGES, type Language } from '../model/wording.ts';
import { withProgress } from './progress.ts';
import { addSettings, settingsOf, withHost } from './settings.ts';

async function sendTo(config: Config & WithAlerts, names: string[], message: Message): Promise<void> {
  const { sendNow } = await import('../features/alerts/channels/send-now.ts');
  for (const [name, settings] of Object.entries(config.alerts.channels).filter(([name]) => names.includes(name))) {
    const cause = await sendNow(config, name, settings, message);
    if (cause === undefined) console.log(`${name} (${settings.type}): delivered`);
    else {
      console.error(`${name} (${settings.type}): failed: ${cause}`);
      process.exitCode = 1;
    }
  }
}

async function testChannels(named: string[], _options: object, command: Command): Promise<void> {
  const config = settingsOf(command);
  const { channels } = config.alerts;
  const unknown = named.find((name) => !Object.hasOwn(channels, name));
  if (unknown !== undefined) throw new UserError(`${unknownChannel(unknown, channels)}.`);
  const chosen = named.length > 0 ? named : Object.keys(channels);
  if (chosen.length === 0)
    throw new UserError('There are no channels to test. Name a config file that has alerts.channels with --config.');
  await sendTo(config, chosen, { kind: 'test' });
}

async function showDigests(named: string[], options: { send?: true; lang: Language }, command: Command): Promise<void> {
  const config = settingsOf(command);
  const ids = config.alerts.digests.map(({ id }) => id);
  if (ids.length === 0)
    throw new UserError('There are no digests. Name a config file that has alerts.digests with --config.');
  if (named.some((id) => !ids.includes(id))) throw new UserError(`No such digest. The digests are: ${ids.join(', ')}.`);

  const { readDigest } = await import('../features/alerts/digests/read-digest.ts');
  const { editionOf } = await import('../features/alerts/digests/schedule.ts');
  const { composeNow } = await import('../features/alerts/channels/send-now.ts');
  await withHost(command, async (host) => {
    for (const digest of config.alerts.digests.filter(({ id }) => named.length === 0 || named.includes(id))) {
      const notice = await withProgress('Counting turns', (onProgress) =>
        readDigest(host, digest, editionOf(digest, Date.now()), { onProgress }),
      );
      const { title, lines, link } = composeNow(config, notice, options.lang);
      if (options.send) await sendTo(config, channelsFor(config.alerts, digest.channels), notice);
      else console.log([title, ...lines, link.url, ''].join('\n'));
    }
  });
}

export function alertsCommand(): Command {
  const command = new Command('alerts').description('work with the alerts in the config file');
  addSettings(command.command('test'), ['public_url'])
    .description('send a sample message to each alert channel')
    .argument('[channel...]', 'only these channels')
    .action(testChannels);
  addSettings(command.command('digest'), ['db', 'key_file', 'public_url'])
    .description('print the latest weekly digest, or send it now')
    .argument('[id...]', 'only these digests')
    .addOption(new Option('--lang <language>', 'the language to print in').choices(LANGUAGES).default('en'))
    .addOption(new Option('--send', 'send it to its channels, each in its own language').conflicts('lang'))
    .action(showDigests);
  return command;
}
