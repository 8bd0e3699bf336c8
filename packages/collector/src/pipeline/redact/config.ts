import { RE2JS } from 're2js';
import { z } from 'zod';
import { CREDENTIAL_KINDS, KIND_SYNTAX, PERSONAL_KINDS } from '../../model/marker.ts';

const kind = z.string().regex(new RegExp(`^${KIND_SYNTAX}$`), 'A kind is a short lower-case word, such as member_no');

const pattern = z.string().superRefine((source, context) => {
  try {
    if (RE2JS.compile(source).matches('')) context.addIssue('The pattern must not match empty text');
  } catch (error) {
    context.addIssue(`Not a valid RE2 pattern (no look-around or back-references): ${(error as Error).message}`);
  }
});

const path = z
  .string()
  .regex(/^\$(?:\.\.?[^.[\]\s]+|\[(?:\*|\d+)\])+$/, 'A path looks like $.customer.note, $.rows[*].memo or $..memo');

/** The `redaction:` section of the config file. Its output is plain data. */
export const redactionConfigSchema = z.strictObject({
  level: z.enum(['standard', 'no_content']).default('standard'),
  /** Every built-in kind is on unless it is set to false here. */
  kinds: z.partialRecord(z.enum([...PERSONAL_KINDS, ...CREDENTIAL_KINDS]), z.boolean()).default({}),
  /** Each of these three lists, by kind, what else to hide. */
  keys: z.record(kind, z.array(z.string().regex(/\p{L}/u, 'A key needs at least one letter'))).default({}),
  paths: z.record(kind, z.array(path)).default({}),
  patterns: z.record(kind, z.array(pattern)).default({}),
  /** Values to keep. `*` stands for any text. */
  allow: z.array(z.union([z.string().trim().min(1), z.int().transform(String)])).default([]),
});

export type RedactionConfig = z.output<typeof redactionConfigSchema>;
