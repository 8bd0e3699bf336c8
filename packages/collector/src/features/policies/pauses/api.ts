import { z } from 'zod';
import { say, worded } from '../../../model/wording.ts';
import { nameSchema } from '../place.ts';

const instant = z.iso.datetime();
const words = z.string().trim().min(1).max(1000);
const name = z.string().nullable();

export const pauseRequestSchema = z
  .strictObject({
    agent: nameSchema.optional().describe('Without it, the tool is paused for every agent.'),
    environment: nameSchema.optional().describe('Without it, in every environment.'),
    tool: nameSchema.optional().describe('* stands for any text. Without it, the whole agent is paused.'),
    reason: words.describe('For the team. It is shown on every page, and recorded with each verdict.'),
    message: z
      .union([words, z.strictObject({ en: words, zh: words })])
      .optional()
      .describe('What users are told.'),
  })
  .refine(({ agent, tool }) => agent ?? tool, worded(say('Name an agent, a tool or both', '请指定智能体、工具或两者')));

export const pauseSchema = z.object({
  id: z.string(),
  agent: name,
  environment: name,
  tool: name,
  reason: z.string(),
  /** Redacted. Users get it as it was written. */
  message: z.object({ en: z.string(), zh: z.string() }),
  actor: z.string(),
  startedAt: instant,
  lifted: z.object({ actor: z.string(), at: instant }).nullable(),
  /** The running processes that follow the collector and that it is for. No other obeys it. */
  followers: z.number(),
  /** Those of them that have it by now. */
  obeying: z.number(),
  mayLift: z.boolean(),
});

export const pauseQuerySchema = z.object({
  lifted: z.stringbool().default(false).describe('The latest that have ended, in place of those that are on.'),
});

export const pauseListSchema = z.object({ pauses: z.array(pauseSchema) });

export type PauseRequest = z.output<typeof pauseRequestSchema>;
export type Pause = z.infer<typeof pauseSchema>;
