import { z } from 'zod';
import { requestIdSchema } from './fields.ts';

/** Of each list in one report. */
export const MAX_BOOKMARKS = 500;
export const MAX_BOOKMARK_KEYS = 16;
export const MAX_MADE_IDS = 128;
/** A gateway reports at least this often, and one that has missed three reports is gone. */
export const GATEWAY_PULSE_MS = 10_000;

const hex = (length: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${length}}$`));
const count = z.number().min(0);
/** Digests of a conversation's last words, the surest first. The collector stores only keyed hashes of them. */
const keys = z.array(z.string().max(64)).min(1).max(MAX_BOOKMARK_KEYS);
const ids = z.array(requestIdSchema).max(MAX_BOOKMARKS);

const turnSchema = z.object({
  traceId: hex(32),
  spanId: hex(16),
  parentSpanId: hex(16).optional(),
  startMs: count,
  leftAtMs: count,
  /** The ids under which calls were recorded that came with none. */
  madeIds: z.array(z.string().regex(/^call_[0-9a-f]{16}$/)).max(MAX_MADE_IDS),
  /** Absent with no policy. */
  used: z
    .object({
      counts: z.object({ tokens: count, model_calls: count, tool_calls: count }),
      failures: z.object({ model: count, tool: count }),
      elapsedMs: count,
      spent: z.record(z.string().regex(/^[A-Z]{3}$/), count),
    })
    .optional(),
});

/** It is stored as it is, so it has room for nothing but made-up ids and numbers. */
export const bookmarkStateSchema = z.object({
  /** Absent when the caller names its session. */
  session: hex(32).optional(),
  /** A turn that waits for its next request. */
  turn: turnSchema.optional(),
});

/** `open`: nothing has gone on from it. `ended`: the same, and its turn's span has been ended. `used`: something has. */
export const BOOKMARK_STATUSES = ['open', 'ended', 'used'] as const;

/** Its parts are applied in this order. */
export const bookmarkReportSchema = z.object({
  /** One for each start of a gateway. */
  gateway: requestIdSchema,
  /** Gateways of one agent and environment share their bookmarks. */
  group: z.string().max(4000),
  /** A repeat changes nothing. */
  left: z.array(z.object({ id: requestIdSchema, keys, state: bookmarkStateSchema })).max(MAX_BOOKMARKS),
  /** Those that the gateway has gone on from by itself. */
  used: ids,
  /** Those whose turns it is about to end, unless they are taken. */
  ending: ids,
  /**
   * Each gets the bookmark of its first key that has one: the newest that is not used, and then it is used. Failing that
   * it gets the newest used one, which only its own first key finds.
   */
  claims: z.array(keys).max(MAX_BOOKMARKS),
  /** The gateway is shutting down, and is no longer anyone's peer. */
  isLeaving: z.boolean().default(false),
});

export const bookmarkNewsSchema = z.object({
  /** Whether another gateway of the group is running. */
  hasPeers: z.boolean(),
  /** This gateway's bookmarks with a turn that another has claimed: those not yet told, and any among `ending`. */
  taken: z.array(requestIdSchema),
  /** For each claim, with the status that it had before. */
  claimed: z.array(
    z.object({ id: requestIdSchema, state: bookmarkStateSchema, status: z.enum(BOOKMARK_STATUSES) }).nullable(),
  ),
});

export type BookmarkState = z.infer<typeof bookmarkStateSchema>;
export type BookmarkStatus = (typeof BOOKMARK_STATUSES)[number];
export type BookmarkReport = z.infer<typeof bookmarkReportSchema>;
export type BookmarkNews = z.infer<typeof bookmarkNewsSchema>;
