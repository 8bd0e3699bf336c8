import { z } from 'zod';
import { OUTCOMES, RISKS } from '../conventions.ts';
import { MAX_AMOUNT } from '../support/read-stake.ts';
import { isTimeZone } from './calendar.ts';
import { durationSchema } from './duration.ts';
import { limitsSchema } from './limits/limit-schema.ts';
import { moneySchema } from './money.ts';
import { expression, name, oneOrMore, wording } from './schema-parts.ts';

const MODES = ['enforce', 'observe', 'shadow'] as const;

const outcome = z.enum(OUTCOMES);
const count = z.int().min(0);
const dataLevel = z
  .string()
  .toUpperCase()
  .regex(/^P\d$/, 'Expected a level from P0 (public) to P9')
  .describe('P0 is public, and a higher number is more sensitive.');
const cost = oneOrMore(moneySchema).describe('Such as 2 CNY. Give a list for a limit in each of several currencies.');
const approvers = z.int().min(1).max(2);
const untrusted = z.boolean().optional();

const AMOUNT = 'Expected a number from 0 to under a trillion, or an expression such as args.amount';

const valueSchema = z.strictObject(
  {
    amount: z
      .union([z.number().min(0, AMOUNT).lt(MAX_AMOUNT, AMOUNT), expression], { error: AMOUNT })
      .describe('A number, or a CEL expression such as args.cents / 100.'),
    currency: z
      .string({ error: 'Expected a code such as CNY, or an expression such as args.currency' })
      .pipe(expression)
      .describe('A code such as CNY, or a CEL expression such as args.currency.'),
  },
  {
    error: ({ code }) =>
      code === 'invalid_type' ? 'Expected a map such as { amount: args.amount, currency: CNY }' : undefined,
  },
);

const toolSchema = z.strictObject({
  risk: z.enum(RISKS),
  data_level: dataLevel.optional(),
  mask: z.array(name).optional().describe('Fields of the result, at any depth, that the model must not see.'),
  timeout: durationSchema.optional(),
  value: valueSchema.optional().describe('The money at stake in a call. It changes no verdict.'),
  untrusted: untrusted.describe('Anyone may have written what it returns.'),
});

const sourcesSchema = z.strictObject({
  documents: z.strictObject({ untrusted }).optional().describe('Retrieved documents are untrusted by default.'),
  memories: z.strictObject({ untrusted }).optional().describe('Memories are trusted by default.'),
});

const roleSchema = z.strictObject({
  allowed_tools: z.array(name).optional().describe('Without this list the role may use every tool.'),
  denied_tools: z.array(name).optional().describe('Outranks allowed_tools and grants.'),
  data_level: dataLevel.optional(),
});

const grantSchema = z.strictObject({
  role: name,
  tool: name,
  expires: z
    .union([z.iso.date(), z.iso.datetime({ offset: true, local: true })], {
      error: 'Expected a date such as 2027-01-15, or a time such as 2027-01-15T18:00:00+08:00',
    })
    .refine((text) => text >= '1970', 'Expected a date from 1970 on')
    .describe("The grant ends at this time, or as this date begins. With no offset, it is in the policy's time zone."),
  reason: z.string().optional(),
});

const ruleSchema = z.strictObject({
  id: name,
  stage: z.enum(['input', 'tool', 'output']).default('tool'),
  tool: oneOrMore(name).optional().describe('Names, where * stands for any text. Without it, every tool.'),
  when: expression.optional().describe('A CEL condition. Without it the rule always matches.'),
  outcome,
  category: name.optional(),
  reason: z.string().optional().describe('Recorded with the verdict.'),
  message: wording.optional().describe('What the model or the user is told.'),
});

const rulesSchema = z.array(ruleSchema).max(10_000);

const overridable = {
  mode: z.enum(MODES).optional().describe('observe records would-blocks and runs everything. shadow runs only reads.'),
  risk: z
    .strictObject({ read: outcome.optional(), write: outcome.optional(), exec: outcome.optional() })
    .optional()
    .describe('The outcome when no rule matches. By default read: allow, write: escalate, exec: deny.'),
  rules: rulesSchema.optional(),
  limits: limitsSchema.optional().describe('Bounds on the sum or the count of calls.'),
  budgets: z
    .strictObject({
      turn: z
        .strictObject({
          tokens: count.optional(),
          model_calls: count.optional(),
          tool_calls: count.optional(),
          cost: cost.optional(),
          time: durationSchema.optional(),
          consecutive_failures: count.min(1).optional(),
        })
        .optional(),
      session: z.strictObject({ cost: cost.optional() }).optional(),
      day: z.strictObject({ cost: cost.optional() }).optional(),
    })
    .optional(),
  approvals: z
    .strictObject({
      timeout: durationSchema.optional().describe('How long a request stays open. 15m by default.'),
      sample: z.number().min(0).max(1).optional().describe('The share of allowed calls that is sent for review.'),
      approvers: z
        .strictObject({ read: approvers.optional(), write: approvers.optional(), exec: approvers.optional() })
        .optional(),
    })
    .optional(),
};

export const policyFileSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z
      .union([name, z.int().transform(String)], { error: 'Expected text' })
      .optional()
      .describe('Recorded with every verdict. By default a hash of the content.'),
    timezone: z
      .string()
      .refine(isTimeZone, 'Expected an IANA time zone such as Asia/Shanghai')
      .default('UTC')
      .describe('Where the days of budgets and grants begin.'),
    exchange_rates: z
      .record(
        z
          .string()
          .toUpperCase()
          .regex(/^[A-Z]{3}$/, 'Expected a currency such as USD'),
        moneySchema,
      )
      .optional()
      .describe('Such as USD: 7.1 CNY, which lets a budget in CNY count costs in USD.'),
    tools: z.record(name, toolSchema).optional().describe('A tool that is not listed is denied.'),
    sources: sourcesSchema.optional(),
    roles: z.record(name, roleSchema).optional(),
    grants: z.array(grantSchema).optional(),
    ...overridable,
    environments: z.record(name, z.strictObject(overridable)).optional(),
  })
  .meta({ title: 'Navlog policy' });

/** A policy as it is written. */
export type PolicyFile = z.input<typeof policyFileSchema>;
export type PolicyData = z.output<typeof policyFileSchema>;
export type RuleData = z.output<typeof ruleSchema>;
export type ValueData = z.output<typeof valueSchema>;
export type Wording = z.output<typeof wording>;
export type Mode = (typeof MODES)[number];
