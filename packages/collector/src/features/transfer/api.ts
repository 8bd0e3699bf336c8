import { z } from 'zod';

export const importResultSchema = z.object({
  spans: z.number(),
  logs: z.number(),
  /** Invalid spans and logs, unreadable lines, and one for each export that is incomplete. */
  rejected: z.number(),
  /** Messages of metrics or profiles, and logs that belong to no trace. Navlog keeps neither. */
  skipped: z.number(),
  /** Where and why, for the first 20 rejections. For a file that gave nothing, or no session, why not. */
  problems: z.array(z.string()),
});

export type ImportResult = z.infer<typeof importResultSchema>;
