import { z } from 'zod';

export const infoSchema = z.object({
  version: z.string(),
  /** True when the database holds the demo's invented data. */
  demo: z.boolean(),
});

/** The body of every refusal by the API. */
export interface ApiError {
  message: string;
}
