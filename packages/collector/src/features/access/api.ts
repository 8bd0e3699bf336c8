import { z } from 'zod';
import { PERMISSIONS } from '../../host/caller.ts';

const areaSchema = z.object({ agents: z.array(z.string()).optional(), environments: z.array(z.string()).optional() });

/** Where the collector is open the name is null, and so is the role of a caller with no credential. */
export const meSchema = z.object({
  name: z.string().nullable(),
  role: z.string().nullable(),
  permissions: z.array(z.enum(PERMISSIONS)).readonly(),
  /** The areas in which each permission holds. One that is not here has no limit. */
  limits: z.partialRecord(z.enum(PERMISSIONS), z.array(areaSchema)).optional(),
});

export const signedInSchema = meSchema.extend({
  /** What the browser of an open collector sends as the header `navlog-pass`. Elsewhere it gets a cookie. */
  pass: z.string().optional(),
});

export const signInRequestSchema = z.object({ token: z.string().trim().min(1).max(1000) });

export const signInMethodsSchema = z.object({
  /** Where company sign-in begins. Null when it is not set up. */
  oidcUrl: z.string().nullable(),
  /** It has no tokens, and takes the secret in the link that it printed. */
  isOpen: z.boolean(),
});

/** The `sign_in_error` with which a company sign-in that did not succeed returns to the viewer. With `group_overage` it may have succeeded, for a narrower role. */
export type SignInError = 'expired' | 'failed' | 'group_overage' | 'limited' | 'no_role' | 'unreachable';

const auditEntrySchema = z.object({
  id: z.number(),
  at: z.string(),
  actor: z.string(),
  action: z.string(),
  details: z.record(z.string(), z.union([z.string(), z.number()])),
});

export const auditPageSchema = z.object({ entries: z.array(auditEntrySchema), nextCursor: z.string().nullable() });

export type AuditPage = z.infer<typeof auditPageSchema>;
