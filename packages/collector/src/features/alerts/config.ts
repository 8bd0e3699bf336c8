import { durationSchema } from '@navlog/sdk/config';
import { z } from 'zod';
import { orEmpty } from '../../host/config.ts';
import type { WithDashboard } from '../dashboard/config.ts';
import { channelSchema } from './channels/config.ts';
import { channelNamesSchema, idSchema, ruleSchema } from './rules/config.ts';

const MAX_CHANNELS = 50;
const MAX_RULES = 100;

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
    /** The channels that announce requests for approval. */
    approvals: channelNamesSchema,
    check_every: durationSchema.refine((ms) => ms >= 1000 && ms <= 60_000, 'Expected 1s to 1m').prefault('10s'),
  })
  .superRefine(({ channels, rules, approvals }, context) => {
    const complain = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    const checkChannels = (names: string[] | undefined, path: PropertyKey[]): void =>
      names?.forEach((name, index) => {
        if (!Object.hasOwn(channels, name)) complain([...path, index], unknownChannel(name, channels));
      });
    checkChannels(approvals, ['approvals']);
    rules.forEach((rule, index) => {
      checkChannels(rule.channels, ['rules', index, 'channels']);
      if (rules.findIndex(({ id }) => id === rule.id) < index)
        complain(['rules', index, 'id'], `An earlier rule is also called ${rule.id}`);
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
