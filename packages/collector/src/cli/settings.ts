import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { flagSchemas } from '../host/config.ts';
import type { Host } from '../host/host.ts';
import { fingerprintOf } from '../host/keyring.ts';
import { listKeys } from '../host/listed-keys.ts';
import { UserError } from '../model/user-error.ts';
import { type FullConfig, readConfig } from '../server/config.ts';
import { type AllSections, FEATURES } from '../server/features.ts';
import { isPostgresUrl } from '../store/database/open-database.ts';

type Setting = keyof typeof flagSchemas;

const FLAGS: Record<Setting, [value: string, description: string]> = {
  port: ['<number>', 'port for OTLP/HTTP, the API and the viewer (default: 4318)'],
  host: ['<address>', 'address to listen on (default: 127.0.0.1)'],
  grpc_port: ['<number>', 'also serve OTLP/gRPC on this port'],
  db: ['<path-or-url>', 'SQLite file or postgres:// URL (default: navlog.db)'],
  key_file: ['<path>', 'file of the redaction key (default: beside the database)'],
  accept_new_key: ['[boolean]', 'start with a new redaction key although the last one is missing'],
  retention: ['<duration>', 'remove content older than this, such as 30d'],
  base_path: ['<path>', 'path prefix behind a proxy, such as /navlog'],
  public_url: ['<url>', 'address at which people reach the viewer, for links and sign-in'],
  log_level: ['<level>', 'debug, info, warn, error or silent (default: info)'],
};

export const ALL_SETTINGS = Object.keys(FLAGS) as Setting[];

const TYPED_VALUES = new Map<string, unknown>([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

export function parseSetting(name: Setting, text: string): unknown {
  let value: unknown = text;
  if (FLAGS[name][0] === '<number>' && /^\d+$/.test(text)) value = Number(text);
  if (FLAGS[name][0] === '[boolean]') value = TYPED_VALUES.get(text.toLowerCase()) ?? text;
  const result = flagSchemas[name].safeParse(value);
  if (!result.success) throw new InvalidArgumentError(`${result.error.issues[0]?.message}.`);
  return result.data;
}

export function optionFor(name: Setting): Option {
  const [value, description] = FLAGS[name];
  return new Option(`--${name.replaceAll('_', '-')} ${value}`, description)
    .env(`NAVLOG_${name.toUpperCase()}`)
    .argParser((text) => parseSetting(name, text));
}

/** Adds `--config` and the flags of some settings: by default, those that name a store. */
export function addSettings(command: Command, names: Setting[] = ['db', 'key_file']): Command {
  for (const name of names) command.addOption(optionFor(name));
  return command.addOption(new Option('--config <file>', 'YAML or JSON config file').env('NAVLOG_CONFIG'));
}

/** A flag wins over its environment variable, and that over the config file. */
export function settingsOf(command: Command): FullConfig {
  const options = command.opts();
  const given = ALL_SETTINGS.map((name) => [name, options[optionFor(name).attributeName()]]);
  return { ...readConfig(options.config), ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

export function requireDatabase(location: string): void {
  if (!isPostgresUrl(location) && !existsSync(location))
    throw new UserError(`There is no database at ${location}. Name one with --db.`);
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) console.error(`warning: ${warning}`);
}

/**
 * Runs `work` on the store that a command's settings name. A collector may be using it at the same time. Only a command
 * that may `create` a store, or that `storesMarkers`, makes a redaction key or adds one to the store's list.
 */
export async function withHost<T>(
  command: Command,
  work: (host: Host<AllSections>) => Promise<T>,
  { create = false, storesMarkers = false } = {},
): Promise<T> {
  const config = settingsOf(command);
  if (!create) requireDatabase(config.db);
  const { openHost } = await import('../host/open-host.ts');
  const host = await openHost<AllSections>(config, FEATURES, undefined, create || storesMarkers);
  try {
    warn(host.warnings);
    if (storesMarkers) await listKeys(host.db, [fingerprintOf(host.key.ring.current)]);
    for (const feature of FEATURES) if ('prepare' in feature) await feature.prepare(host);
    return await work(host);
  } finally {
    for (const feature of FEATURES) if ('finish' in feature) await feature.finish(host);
    await host.db.close();
  }
}
