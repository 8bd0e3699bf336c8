import { z } from 'zod';
import { requestIdSchema } from './fields.ts';

/** Of each list in one report. */
export const MAX_BOOKMARKS = 500;
export const MAX_BOOKMARK_KEYS = 32;
export const MAX_MADE_IDS = 128;
/** A gateway reports at least this often, and one that has missed three reports is gone. */
export const GATEWAY_PULSE_MS = 10_000;

const hex = (length: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${length}}$`));
const count = z.number().min(0);
/** Digests of a conversation's last words, the surest first. The collector stores only keyed hashes of them. */
const key = z.string().max(64);
const keys = z.array(key).max(MAX_BOOKMARK_KEYS);
const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).max(MAX_BOOKMARKS);

const turnSchema = z.object({
  traceId: hex(32),
  spanId: hex(16),
  parentSpanId: hex(16).optional(),
  startMs: count,
  leftAtMs: count,
  /** The ids under which calls were recorded that came with none. */
  madeIds: z.array(z.string().regex(/^call_[0-9a-f]{16}$/)).max(MAX_MADE_IDS),
});

const budgetSchema = z.object({
  counts: z.object({ tokens: count, model_calls: count, tool_calls: count }),
  failures: z.object({ model: count, tool: count }),
  elapsedMs: count,
  spent: z.record(z.string().regex(/^[A-Z]{3}$/), count),
});

/** It is stored as it is, so it has room for nothing but made-up ids and numbers. */
export const bookmarkStateSchema = z.object({
  /** Absent when the caller names its session. */
  session: hex(32).optional(),
  /** How many results of tools the conversation has had. */
  results: count.optional(),
  /** Its user is another conversation's model. */
  isDelegated: z.boolean().optional(),
  /** It was left by a request that got no reply. */
  hasFailed: z.boolean().optional(),
  /** A turn that waits for its next request. */
  turn: turnSchema.optional(),
  /** What a turn that has given no answer has used of its budget. */
  used: budgetSchema.optional(),
});

/** `open`: nothing has gone on from it. `ended`: the same, and its turn's span has been ended. `used`: something has. */
export const BOOKMARK_STATUSES = ['open', 'ended', 'used'] as const;

/** Its parts are applied in this order. A repeat changes nothing, and gets the same bookmarks. */
export const bookmarkReportSchema = z.object({
  /** One for each start of a gateway. */
  gateway: requestIdSchema,
  /** Gateways of one agent and environment share their bookmarks. */
  group: z.string().max(4000),
  left: listOf(z.object({ id: requestIdSchema, keys, state: bookmarkStateSchema })),
  /** Those that the gateway has gone on from by itself, each with the keys that still find it. */
  used: listOf(z.object({ id: requestIdSchema, keys })),
  /** Those that it knows to be taken. */
  heard: listOf(requestIdSchema),
  /** Those whose turns it is about to end, unless they are taken. */
  ending: listOf(requestIdSchema),
  /**
   * Each gets the newest unused bookmark under `retryKey`. Failing that, it gets one under the first of its `keys` that
   * has any: the newest that is unused, or else the newest. The bookmark is then used, and has only its `keptKeys`.
   */
  claims: listOf(z.object({ id: requestIdSchema, retryKey: key, keys })),
  /** The gateway is shutting down, and is no longer anyone's peer. */
  isLeaving: z.boolean().default(false),
});

const claimedSchema = z.object({
  id: requestIdSchema,
  state: bookmarkStateSchema,
  /** As it was before the claim. */
  status: z.enum(BOOKMARK_STATUSES),
  /** It was found by the `retryKey`. */
  isRetry: z.boolean(),
  /** Its `rankAmong` the claim's keys. */
  rank: count,
});

export const bookmarkNewsSchema = z.object({
  /** Whether another gateway of the group is running. */
  hasPeers: z.boolean(),
  /** This gateway's bookmarks that another has claimed while a turn or a reply waited: any among `ending`, and some not yet `heard`. */
  taken: z.array(requestIdSchema),
  /** One for each claim. */
  claimed: z.array(claimedSchema.nullable()),
});

/** The keys by which a used bookmark is found again, as when an answer is regenerated: the surest that its user knew. */
export const keptKeys = (own: string[], asked: string[]): string[] =>
  asked.filter((each) => own.includes(each)).slice(0, 2);

/** How many of the surest keys that were asked for a bookmark does not have. */
export const rankAmong = (own: string[], asked: string[]): number =>
  Math.max(
    0,
    asked.findIndex((each) => own.includes(each)),
  );

export type BookmarkState = z.infer<typeof bookmarkStateSchema>;
export type BookmarkStatus = (typeof BOOKMARK_STATUSES)[number];
export type BookmarkReport = z.infer<typeof bookmarkReportSchema>;
export type BookmarkClaim = BookmarkReport['claims'][number];
export type ClaimedBookmark = z.infer<typeof claimedSchema>;
export type BookmarkNews = z.infer<typeof bookmarkNewsSchema>;
