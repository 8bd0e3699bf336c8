import { z } from 'zod';
import { requestIdSchema } from './fields.ts';

/** How often a guard asks. With `FOLLOW_TIMEOUT_MS`, a change reaches it within five seconds even if one request is lost. */
export const FOLLOW_EVERY_MS = 1500;
export const FOLLOW_TIMEOUT_MS = 2500;
export const MAX_PROBLEM_LENGTH = 1000;
export const MAX_OTHER_AGENTS = 100;
export const MAX_PAUSES = 500;

const name = z.string().max(4000);
const text = z.object({ version: name, source: z.string() });

/** A guard that follows the collector says what it has, and asks for anything newer. */
export const followerReportSchema = z.object({
  /** One guard, for the life of its process. */
  followerId: requestIdSchema,
  kind: z.enum(['sdk', 'gateway']),
  agent: name,
  environment: name.nullable(),
  /** Of the last orders that it got. */
  tag: name.nullable(),
  /** Null while it has no policy, and so refuses. */
  version: name.nullable(),
  trialVersion: name.nullable(),
  /** The ids of those that it holds. */
  pauses: z.array(requestIdSchema).max(MAX_PAUSES).default([]),
  /** The other names under which it has run turns and sub-agents. */
  otherAgents: z.array(name).max(MAX_OTHER_AGENTS).default([]),
  /** Why it could not take up a policy, or keep its copy. */
  problem: z.string().max(MAX_PROBLEM_LENGTH).nullable(),
  isLeaving: z.boolean().optional(),
});

const pauseSchema = z.object({
  id: requestIdSchema,
  /** Null for every agent of the guard's process. */
  agent: name.nullable(),
  /** A name in which `*` stands for any text, in any letter case. Null for the whole agent. */
  tool: name.nullable(),
  reason: z.string(),
  message: z.object({ en: z.string(), zh: z.string() }),
});

/** Texts here are exact, sensitive values included. */
export const ordersSchema = z.object({
  tag: name,
  /** Null when the collector holds none. A guard then keeps the one that it has. */
  policy: text.nullable(),
  trial: text.nullable(),
  pauses: z.array(pauseSchema),
});

/** Null while the report's tag is current. */
export const ordersAnswerSchema = z.object({ orders: ordersSchema.nullable() });

export type FollowerReport = z.infer<typeof followerReportSchema>;
export type Orders = z.infer<typeof ordersSchema>;
export type OrderedPause = z.infer<typeof pauseSchema>;
export type OrderedText = z.infer<typeof text>;
