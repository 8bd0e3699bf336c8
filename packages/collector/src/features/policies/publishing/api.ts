import { MAX_TEXT_LENGTH } from '@navlog/sdk/protocol';
import { z } from 'zod';
import { say, worded } from '../../../model/wording.ts';
import { nameSchema } from '../place.ts';

const TOO_LONG = worded(say(`may have ${MAX_TEXT_LENGTH} characters`, `最多 ${MAX_TEXT_LENGTH} 个字符`));

const instant = z.iso.datetime();
const longText = z.string().max(MAX_TEXT_LENGTH, TOO_LONG);
export const textIdSchema = z.string().regex(/^[0-9a-f]{32}$/);

export const slotQuerySchema = z.object({
  agent: nameSchema,
  environment: nameSchema.optional().describe('Without it, every environment that has no policy of its own.'),
});

const change = slotQuerySchema.extend({
  baseRevision: z.int().min(0).describe('The revision that was read, or 0 for a first policy. Any other is a 409.'),
  note: z.string().trim().max(1000).optional(),
  /** A command may replace what the same person's command wrote, and nothing else unless it is told to. */
  byCommand: z.boolean().default(false),
});

const published = {
  source: longText,
  cases: longText.optional().describe('Replaces the saved regression cases. An empty text removes them.'),
};

export const changeRequestSchema = z.discriminatedUnion('action', [
  change.extend({ action: z.literal('enforce'), ...published, despiteCases: z.boolean().default(false) }).strict(),
  change.extend({ action: z.literal('trial'), ...published }).strict(),
  change.extend({ action: z.literal('roll_back'), to: textIdSchema.optional() }).strict(),
  change.extend({ action: z.literal('save_cases'), cases: longText }).strict(),
  change.extend({ action: z.enum(['end_trial', 'confirm', 'withdraw']) }).strict(),
]);

export const CHANGE_KINDS = [
  'enforced',
  'rolled_back',
  'proposed',
  'withdrawn',
  'trial_started',
  'trial_ended',
  'cases_saved',
] as const;

const stampSchema = z.object({ actor: z.string(), at: instant, byCommand: z.boolean() });
const versionSchema = z.object({ id: textIdSchema, version: z.string() });
const placedSchema = stampSchema.extend(versionSchema.shape);

export const slotSchema = z.object({
  agent: z.string(),
  /** Null for every environment that has no policy of its own. */
  environment: z.string().nullable(),
  /** 0 until something is published. */
  revision: z.number(),
  enforced: placedSchema.nullable(),
  trial: placedSchema.nullable(),
  /** It waits for a second person. */
  proposal: placedSchema
    .extend({ isRollback: z.boolean(), failedCases: z.number(), note: z.string().nullable() })
    .nullable(),
  cases: stampSchema.extend({ count: z.number() }).nullable(),
  /** What a rollback goes back to. */
  previous: versionSchema.nullable(),
  needsSecondPerson: z.boolean(),
  /** False too on an open collector, for a caller who has yet to sign in. */
  mayPublish: z.boolean(),
});

export const slotListSchema = z.object({ policies: z.array(slotSchema) });

export const slotDetailSchema = slotSchema.extend({
  /** The agent's policy for every environment, while this one has none of its own. */
  inherited: placedSchema.nullable(),
  /** Only for those who may publish. Null too if its key is missing. */
  casesSource: z.string().nullable(),
  /** The latest hundred, newest first. */
  history: z.array(
    z.object({
      revision: z.number(),
      action: z.enum(CHANGE_KINDS),
      /** Null where the change has no text, or that was erased. */
      textId: textIdSchema.nullable(),
      version: z.string().nullable(),
      actor: z.string(),
      /** Where the actor was the second person. */
      proposer: z.string().nullable(),
      note: z.string().nullable(),
      at: instant,
    }),
  ),
});

export const managedTextSchema = versionSchema.extend({
  source: z.string(),
  /** Why its sensitive values are markers here, if they are. */
  hidden: z.enum(['not_publisher', 'key_missing']).nullable(),
});

export const checkRequestSchema = z.strictObject({ source: longText, cases: longText.default('') });

export const checkResultSchema = z.object({
  version: z.string(),
  /** The application's functions that it calls. A gateway has none. */
  functions: z.array(z.string()),
  cases: z.number(),
  /** The first hundred, of `failed`. `number` counts from 1. */
  failures: z.array(z.object({ number: z.number(), name: z.string().nullable(), why: z.string() })),
  failed: z.number(),
});

export type ChangeKind = (typeof CHANGE_KINDS)[number];
export type ChangeRequest = z.output<typeof changeRequestSchema>;
export type ChangeInput = z.input<typeof changeRequestSchema>;
export type Stamp = z.infer<typeof stampSchema>;
export type Version = z.infer<typeof versionSchema>;
export type Slot = z.infer<typeof slotSchema>;
export type SlotDetail = z.infer<typeof slotDetailSchema>;
export type ManagedText = z.infer<typeof managedTextSchema>;
export type CheckResult = z.infer<typeof checkResultSchema>;
