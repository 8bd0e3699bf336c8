import { z } from 'zod';

const instant = z.iso.datetime();
const name = z.string().nullable();

const agentSchema = z.object({
  agent: name,
  environment: name,
  /** What the collector holds for it. `environment` is that of the policy, and null for every one. */
  managed: z.object({ environment: name, version: z.string() }).nullable(),
  /** Its running processes that follow the collector, in groups that are alike. */
  followers: z.array(
    z.object({
      kind: z.enum(['sdk', 'gateway']),
      processes: z.number(),
      /** Null while it has no policy, and so refuses every call. */
      version: name,
      trialVersion: name,
      /** Why it could not take up a policy or keep its copy. */
      problem: name,
    }),
  ),
  /** Other agents' following processes that run it. It has their policy, and its pauses reach it there. */
  hosts: z.array(z.object({ agent: z.string(), processes: z.number() })),
  /** The versions that gave its verdicts in the last day, latest first, whether or not it follows. */
  versions: z.array(z.object({ version: z.string(), lastAt: instant })),
  /** In the last day. */
  turns: z.number(),
  toolCalls: z.number(),
  /** Its latest turn that called a tool had no verdict on any. */
  actsUnchecked: z.boolean(),
  lastAt: instant,
});

/** Agents that follow the collector now, or had a turn in the last day. Those that act unchecked come first. */
export const runningAgentsSchema = z.object({ agents: z.array(agentSchema), isComplete: z.boolean() });

export type RunningAgent = z.infer<typeof agentSchema>;
export type RunningAgents = z.infer<typeof runningAgentsSchema>;
