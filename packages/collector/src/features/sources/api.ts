import { z } from 'zod';
import { REFUSALS } from '../../host/source-tally.ts';

export const GAPS = ['text', 'session', 'usage', 'prices'] as const;
export type GapKind = (typeof GAPS)[number];

const gapSchema = z.object({
  kind: z.enum(GAPS),
  /** Of the latest turns that should have it from this source, how many do not. */
  missing: z.number(),
  of: z.number(),
  /** Only older turns lack it, as after a setting was changed. */
  mended: z.boolean(),
  /** For `prices`: the first few models that have none. */
  models: z.array(z.string()),
  /** The setting that supplies it. Code is between backticks. */
  advice: z.object({ en: z.string(), zh: z.string() }),
});

const sourceSchema = z
  .object({
    /** `service.name` and the instrumentation scope's name, redacted. Empty when none was sent. */
    service: z.string(),
    scope: z.string(),
    /**
     * `incomplete`: it gives steps, but something is missing or is being refused. `no_turn`: its latest traces make no turn.
     * `background`: it gives no step, and need not, as with HTTP spans beside an agent's. `refused`: nothing of it was stored.
     * `metrics_only`: it sends metrics, which are not kept, and nothing in its service gives a step.
     * `unread`: none of its latest traces could be read for this answer.
     */
    state: z.enum(['understood', 'incomplete', 'no_turn', 'background', 'refused', 'metrics_only', 'unread']),
    /** When it last sent anything. Without `totals`, when its latest trace began. */
    lastSeenAt: z.iso.datetime(),
    /**
     * What it sent, with repeats and refused records. `metrics` counts data points.
     * Null for a source that is known only from traces stored before counting began, and for a limited caller.
     */
    totals: z.object({ since: z.iso.datetime(), spans: z.number(), logs: z.number(), metrics: z.number() }).nullable(),
    /** Totals too. Each counts records, except `unreadable`, which counts whole requests. */
    refused: z.array(z.object({ reason: z.enum(REFUSALS), count: z.number(), lastAt: z.iso.datetime() })),
    /** Its share of its latest traces and its latest turns, as they read now. */
    latest: z.object({
      traces: z.number(),
      turns: z.number(),
      lastTurnAt: z.iso.datetime().nullable(),
      spans: z.number(),
      logs: z.number(),
      /** How many of those records became a step, or several. */
      steps: z.number(),
      /** Spans that follow no convention that Navlog knows. In a turn they show as `other`, and are not among `steps`. */
      unrecognised: z.number(),
      /** Embeddings and coding agents' own calls in traces that are no turn, which the dashboard leaves out. `cost` is by currency. */
      outsideTurns: z.object({
        calls: z.number(),
        tokens: z.number(),
        cost: z.record(z.string(), z.number()),
        unpricedCalls: z.number(),
      }),
    }),
    gaps: z.array(gapSchema),
  })
  .meta({ id: 'Source' });

export const sourceListSchema = z.object({
  /** By service, and then by scope. */
  sources: z.array(sourceSchema),
  /** The collector's redaction level is `no_content`, so no source is asked for text. */
  withholdsText: z.boolean(),
  /** As many sources are known as are kept, so some that have long been silent may be forgotten. */
  isFull: z.boolean(),
});

export type Gap = z.infer<typeof gapSchema>;
export type SourceReport = z.infer<typeof sourceSchema>;
export type SourceList = z.infer<typeof sourceListSchema>;
