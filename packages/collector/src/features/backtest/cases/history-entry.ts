import { durationSchema } from '@navlog/sdk/policy';
import { z } from 'zod';
import { data, text, time } from './case-parts.ts';

const KINDS = ['user', 'system', 'assistant', 'document', 'memory', 'remembered', 'tool'] as const;
const OF_CALLS = ['args', 'result', 'error', 'time', 'ago', 'session', 'user_id', 'agent'] as const;
const ONE_KIND = `An entry of a history needs exactly one of ${KINDS.join(', ')}`;

/** One thing that came before a case: something said or read, or a call that ran. */
export const historyEntrySchema = z
  .strictObject(
    {
      user: z.string({ error: "Expected what the user said. A call's user goes under user_id" }).optional(),
      system: text,
      assistant: text,
      document: data.optional(),
      memory: data.optional(),
      /** What the agent wrote to a memory. Reading it back gives it no origin of its own. */
      remembered: data.optional(),
      tool: text,
      args: data.optional(),
      result: data.optional(),
      error: text,
      time,
      ago: durationSchema.optional(),
      /** Any name makes it a call of another session, which counts only against limits. */
      session: text,
      user_id: text,
      agent: text,
    },
    { error: ({ code }) => (code === 'invalid_type' ? `${ONE_KIND}, such as "- user: Refund A1"` : undefined) },
  )
  .superRefine((entry, context) => {
    const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
    const stray = OF_CALLS.find((key) => entry[key] !== undefined);
    if (KINDS.filter((kind) => entry[kind] !== undefined).length !== 1) context.addIssue(ONE_KIND);
    else if (entry.tool === undefined && stray) refuse(stray, `Only an entry with a tool takes ${stray}`);
    else if (entry.time !== undefined && entry.ago !== undefined) refuse('ago', 'Give time or ago, and not both');
    else if (entry.result !== undefined && entry.error !== undefined)
      refuse('error', 'Give result or error, and not both');
    else if (entry.user_id !== undefined && entry.session === undefined)
      refuse('user_id', "Another user's call needs a session of its own, such as session: other");
  });

export type HistoryEntry = z.output<typeof historyEntrySchema>;
