import { readFileSync } from 'node:fs';
import { parseYaml } from '@navlog/sdk/config';
import type { z } from 'zod';
import { type Config, configSchema, orEmpty } from '../host/config.ts';
import type { Features } from '../host/feature.ts';
import { UserError } from '../model/user-error.ts';
import { type AllSections, FEATURES } from './features.ts';

export type FullConfig = Config & AllSections;

/** Left out, these mean every channel, every turn or every team. */
const NEVER_EMPTY = [
  'alerts.approvals',
  'channels',
  'where',
  'where.*',
  'of',
  'of.*',
  ...['agents', 'environments'].flatMap((key) => [`roles.*.${key}`, `roles.*.*.${key}`]),
];

/** The defaults, when there is no file. */
export function readConfig(file: string | undefined, features: Features = FEATURES): FullConfig {
  const sections = features.flatMap(({ name, config }) => (config ? [[name, orEmpty(config)]] : []));
  const schema = configSchema.extend(Object.fromEntries(sections)) as z.ZodType as z.ZodType<FullConfig>;
  if (file === undefined) return schema.parse({});
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    throw new UserError(`Cannot read the config file: ${(error as Error).message}`);
  }
  return parseYaml(text, schema, file, { neverEmpty: NEVER_EMPTY });
}
