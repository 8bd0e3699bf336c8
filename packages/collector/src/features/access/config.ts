import { durationSchema } from '@navlog/sdk/config';
import { z } from 'zod';
import { limitNameSchema } from './area.ts';
import { isLoopback } from './request/loopback.ts';

const HOUR_MS = 3_600_000;
const MAX_SIGN_IN_MS = 365 * 24 * HOUR_MS;

const oneOrMore = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));

const emailPattern = z
  .string()
  .regex(/^(\*|[^\s@*]+)@[^\s@*]+$/, 'Expected an address such as ana@example.com, or *@example.com')
  .transform((email) => email.toLowerCase());

const limitSchema = oneOrMore(limitNameSchema)
  .refine((names) => names.length > 0, 'Expected at least one name. For no limit, leave the key out')
  .optional();

/** Who has a role, and where. */
const membersSchema = z.strictObject({
  groups: oneOrMore(z.string().min(1)).default([]),
  emails: oneOrMore(emailPattern).default([]),
  claims: z.record(z.string(), oneOrMore(z.union([z.string().min(1), z.number(), z.boolean()]))).default({}),
  agents: limitSchema,
  environments: limitSchema,
});

function isSafeIssuer(issuer: string): boolean {
  const url = URL.parse(issuer);
  return url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname));
}

const oidcSchema = z.strictObject({
  issuer: z.string().refine(isSafeIssuer, 'Expected an https address such as https://login.example.com'),
  client_id: z.string().min(1),
  client_secret: z.string().min(1).optional(),
  client_auth: z.enum(['client_secret_post', 'client_secret_basic']).default('client_secret_post'),
  scopes: oneOrMore(z.string().min(1)).default(['profile', 'email']),
  roles: z
    .partialRecord(
      z.enum(['dashboard', 'viewer', 'approver', 'publisher', 'admin']),
      z.union([membersSchema, z.array(membersSchema)]),
    )
    .default({}),
});

const proxySchema = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
  error: 'Expected an IP address, or a range such as 10.0.0.0/8',
});

export const accessConfigSchema = z.strictObject({
  sign_in_lifetime: durationSchema
    .refine((ms) => ms >= 1000 && ms <= MAX_SIGN_IN_MS, 'Expected a duration from 1s to 365d')
    .default(12 * HOUR_MS),
  trusted_proxies: oneOrMore(proxySchema).default([]),
  oidc: oidcSchema.optional(),
});

export type WithAccess = { access: z.output<typeof accessConfigSchema> };
export type OidcConfig = z.output<typeof oidcSchema>;
export type Members = z.output<typeof membersSchema>;
