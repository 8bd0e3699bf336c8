import { Command } from 'commander';
import { unknownChannel } from '../features/alerts/config.ts';
import { UserError } from '../model/user-error.ts';
import { addSettings, settingsOf } from './settings.ts';

export function alertsCommand(): Command {
  const test = new Command('test')
    .description('send a sample message to each alert channel')
    .argument('[channel...]', 'only these channels');
  addSettings(test, ['public_url']).action(async (named: string[]) => {
    const config = settingsOf(test);
    const { channels } = config.alerts;
    const unknown = named.find((name) => !Object.hasOwn(channels, name));
    if (unknown !== undefined) throw new UserError(`${unknownChannel(unknown, channels)}.`);
    const chosen = Object.entries(channels).filter(([name]) => named.length === 0 || named.includes(name));
    if (chosen.length === 0)
      throw new UserError('There are no channels to test. Name a config file that has alerts.channels with --config.');

    const { sendSample } = await import('../features/alerts/channels/send-sample.ts');
    for (const [name, settings] of chosen) {
      const cause = await sendSample(config, name, settings);
      if (cause === undefined) console.log(`${name} (${settings.type}): delivered`);
      else {
        console.error(`${name} (${settings.type}): failed: ${cause}`);
        process.exitCode = 1;
      }
    }
  });
  return new Command('alerts').description('work with the alerts in the config file').addCommand(test);
}
