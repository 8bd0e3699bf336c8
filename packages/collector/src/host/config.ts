import { durationSchema } from '@navlog/sdk/config';
import { pricesSchema } from '@navlog/sdk/pricing';
import { z } from 'zod';
import { redactionConfigSchema } from '../pipeline/redact/config.ts';

const PORT_EXPECTED = 'Expected a port from 0 to 65535';
const portSchema = z.int(PORT_EXPECTED).min(0, PORT_EXPECTED).max(65_535, PORT_EXPECTED);

/** The settings that are also flags of `navlog serve`, and environment variables. */
export const flagSchemas = {
  port: portSchema.default(4318),
  host: z.string().min(1).default('127.0.0.1'),
  grpc_port: portSchema.optional(),
  db: z.string().min(1).default('navlog.db'),
  key_file: z.string().min(1).optional(),
  accept_new_key: z.boolean().default(false),
  retention: durationSchema.optional(),
  base_path: z
    .string()
    .regex(/^(\/[\w~-][\w.~-]*)*\/?$/, 'Expected a path such as /navlog')
    .transform((path) => path.replace(/\/$/, ''))
    .default(''),
  public_url: z
    .url({ protocol: /^https?$/, error: 'Expected an address such as https://navlog.example.com' })
    .transform((url) => url.replace(/\/$/, ''))
    .optional(),
  log_level: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
};

/** A key whose entries are all commented out reads as null in YAML. */
export const orEmpty = <Schema extends z.ZodType>(schema: Schema, empty: object = {}): z.ZodType<z.output<Schema>> =>
  z.preprocess((value) => value ?? empty, schema).prefault(empty);

export const configSchema = z.strictObject({
  ...flagSchemas,
  redaction: orEmpty(redactionConfigSchema),
  prices: orEmpty(pricesSchema),
});

/** Without the features' sections. Plain data, so that it can be posted to a worker thread. */
export type Config = z.output<typeof configSchema>;
