import { OUTCOMES } from '@navlog/sdk/conventions';
import { z } from 'zod';

export const caseRequestSchema = z.object({
  traceId: z.string().regex(/^[0-9a-fA-F]{32}$/),
  stepId: z.string().max(200),
  name: z.string().trim().max(200).optional(),
  expect: z.enum(OUTCOMES),
});

export const savedCaseSchema = z.object({
  /** One item of a YAML list, to add to the end of a file of cases. */
  yaml: z.string(),
  /** It holds markers, or lacks the arguments, the text or some of the history. */
  incomplete: z.boolean(),
});

export type CaseRequest = z.infer<typeof caseRequestSchema>;
export type SavedCase = z.infer<typeof savedCaseSchema>;
