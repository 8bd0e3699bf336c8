import type { RecordedApprovalOutcome } from '@navlog/sdk/conventions';
import type { Generated } from 'kysely';

/** Times are epoch milliseconds, flags are 0 or 1, and JSON is text, so that both databases hold the same values. */
export interface Tables extends RecordTables, DerivedTables {
  settings: { name: string; value: string };
  /** Sessions whose content retention must leave, each with who asks for that, such as an incident. */
  retention_holds: { session_id: string; holder: string };
  audit_log: { id: Generated<number>; at_ms: number; actor: string; action: string; details: string };
}

/** The record: redacted spans and logs. */
interface RecordTables {
  traces: {
    key: Generated<number>;
    trace_id: string;
    /** Rises whenever the trace must be projected again. */
    revision: number;
    /** A measure of the work that reading the trace takes, in bytes. */
    weight: number;
    /** Tries at projecting it that failed, or have yet to end. */
    failures: Generated<number>;
    /** Retention counts from here. Null once it has removed the content. */
    kept_from_ms: number | null;
  };
  chunks: { trace_key: number; revision: number; body: Uint8Array };
  /** Text that traces repeat, such as instructions or some messages. Writers that bring one at once each store a copy. */
  texts: { id: Generated<number>; digest: string; body: Uint8Array };
  text_refs: { trace_key: number; digest: string };
  /** The texts that another is made of. */
  text_links: { text_id: number; digest: string };
  /**
   * What keys gave away in a trace that its session did not know yet, as `KnownValue`s with spaces between. `is_news`
   * is 1 until the features have hidden them in their own rows.
   */
  known_values: { trace_key: number; session_id: string; hashes: string; is_news: number };
  /** Traces whose derived rows are behind their record, or that may hold a value which their session now knows. */
  pending: { trace_key: number; due_ms: number };
  /** Sessions whose writes must be traced, in the turns that end from `from_ms` on. `stamp` is new after each change. */
  doubts: { session_id: string; from_ms: number; due_ms: number; stamp: number };
  /** What a commit of traces has yet to do to other traces, sessions and totals. `steps` is JSON `Owed`. */
  owed: { id: Generated<number>; due_ms: number; trace_count: number; steps: string };
}

/** What `navlog reindex` rebuilds. The search index, which differs by database, belongs here too. */
interface DerivedTables {
  /** One row a trace. `session_id` and `facts` are null when the trace is not a turn. */
  summaries: {
    trace_key: number;
    revision: number;
    started_ms: number;
    /** The rest of its start time, which orders the turns of one millisecond. */
    extra_ns: Generated<number>;
    span_count: number;
    expired: number;
    session_id: string | null;
    user_id: string | null;
    /** The largest of its costs, whatever the currency. */
    top_cost: number;
    /** Read with `decodeFacts`. */
    facts: string | null;
    /** The beginning of its input. */
    preview: string | null;
    /** JSON `TraceContext`, or null when that is empty. */
    context: string | null;
  };
  /** `listed` is 0 when retention has removed the content of every turn. The rest is `SessionDoubts`. */
  sessions: {
    id: string;
    started_ms: number;
    last_turn_ms: number;
    listed: number;
    write_ms: number | null;
    doubt_ms: number | null;
    exposed: number;
  };
  /** Totals by quarter hour. `version` rises whenever a summary that starts in the bucket changes. */
  buckets: { start_ms: number; version: number } & Record<Counter, number>;
  /** Model responses by id, for counting once a call that two traces report. */
  responses: { response: string; trace_key: number; rank: number; start_ms: number; end_ms: number };
  /** Personal markers that a user gave (`given` 1) or that a tool returned to a user (0). */
  mentions: { marker: string; given: number; trace_key: number; user_id: string };
  /** Calls that wait for a person (`outcome` null), and decisions that a turn holds on another turn's call. */
  waits: {
    call: string;
    trace_key: number;
    at_ms: number;
    outcome: RecordedApprovalOutcome | null;
    approver: string | null;
    arrived_ms: number | null;
    /** From `whoseWaits`. Null until a turn from before teams is derived again. */
    whose: string | null;
  };
  /** JSON: the costs of an agent's latest turns in one currency. */
  cost_samples: { agent: string; currency: string; amounts: string };
  /** The latest commits, for live views. JSON: the sessions that changed, or null for "too many to list". */
  changes: { id: Generated<number>; session_ids: string };
}

export const COUNTERS = [
  'spans',
  'sessions',
  'turns',
  'input_tokens',
  'output_tokens',
  'allowed',
  'denied',
  'escalated',
  'would_block',
] as const;
export type Counter = (typeof COUNTERS)[number];
