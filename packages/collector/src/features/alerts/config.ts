import { durationSchema } from '@navlog/sdk/config';
import { z } from 'zod';
import { orEmpty } from '../../host/config.ts';
import type { WithDashboard } from '../dashboard/config.ts';
import { channelSchema } from './channels/config.ts';
import { digestSchema } from './digests/config.ts';
import { channelNamesSchema, idSchema, ruleSchema } from './rules/config.ts';

const MAX_CHANNELS = 50;
const MAX_RULES = 100;
const MAX_DIGESTS = 50;

export const alertsConfigSchema = z
  .strictObject({
    channels: orEmpty(
      z
        .record(idSchema, channelSchema, { error: 'Expected channels by name, such as on-call: { type: slack, … }' })
        .refine((all) => Object.keys(all).length <= MAX_CHANNELS, `There may be ${MAX_CHANNELS} channels at most`),
    ),
    rules: orEmpty(
      z
        .array(ruleSchema, { error: 'Expected a list of rules' })
        .max(MAX_RULES, `There may be ${MAX_RULES} rules at most`),
      [],
    ),
    digests: orEmpty(
      z
        .array(digestSchema, { error: 'Expected a list of digests' })
        .max(MAX_DIGESTS, `There may be ${MAX_DIGESTS} digests at most`),
      [],
    ),
    /** The channels that announce requests for approval. */
    approvals: channelNamesSchema,
    check_every: durationSchema.refine((ms) => ms >= 1000 && ms <= 60_000, 'Expected 1s to 1m').prefault('10s'),
  })
  .superRefine(({ channels, rules, digests, approvals }, context) => {
    const complain = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    const checkChannels = (names: string[] | undefined, path: PropertyKey[]): void =>
      names?.forEach((name, index) => {
        if (!Object.hasOwn(channels, name)) complain([...path, index], unknownChannel(name, channels));
      });
    checkChannels(approvals, ['approvals']);
    for (const [noun, items] of Object.entries({ rule: rules, digest: digests })) {
      items.forEach((item, index) => {
        checkChannels(item.channels, [`${noun}s`, index, 'channels']);
        if (items.findIndex(({ id }) => id === item.id) < index)
          complain([`${noun}s`, index, 'id'], `An earlier ${noun} is also called ${item.id}`);
      });
    }
    digests.forEach((digest, index) => {
      if ((digest.channels ?? Object.keys(channels)).length === 0)
        complain(['digests', index], 'This digest would reach nobody. Give it a channel');
    });
  });

export type AlertsConfig = z.output<typeof alertsConfigSchema>;
/** Messages use the dashboard's names, and budgets its rates. */
export type WithAlerts = { alerts: AlertsConfig } & WithDashboard;

/** A name that is not well formed is not repeated, since it may be a webhook's address in the wrong place. */
export function unknownChannel(name: string, channels: object): string {
  const known = Object.keys(channels).join(', ');
  const problem = idSchema.safeParse(name).success ? `No channel is called ${name}` : 'No channel has this name';
  return `${problem}. ${known ? `The channels are: ${known}` : 'There are none under alerts.channels'}`;
}

/** Where no channels are named, all are meant. */
export const channelsFor = ({ channels }: AlertsConfig, named: string[] | undefined): string[] => [
  ...new Set(named ?? Object.keys(channels)),
];
