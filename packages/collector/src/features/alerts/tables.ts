import type { Generated, Selectable } from 'kysely';
import { ownTables } from '../../host/own-tables.ts';
import type { Alert, Delivery } from './api.ts';

type AlertTables = {
  /** What the last check of each rule left for the next, on whichever collector that runs. */
  alert_rules: {
    id: string;
    /** Of the rule's condition. When that changes, the rule starts afresh at `since_ms`. */
    fingerprint: string;
    since_ms: number;
    checked_ms: number;
    /** JSON `Seen`. */
    seen: string;
    /** JSON `Reading`. */
    reading: string;
  };
  alerts: {
    id: Generated<number>;
    rule_id: string;
    fired_ms: number;
    /** When a check last found the condition met. */
    held_ms: number;
    resolved_ms: number | null;
    resolution: Alert['resolution'];
    /** The alert accounts for the turns that start in this period. */
    from_ms: number;
    to_ms: number;
    /** JSON `AlertDetails`. */
    details: string;
  };
  alert_digests: {
    id: string;
    /** The last local day that an edition has covered, as an ISO date. */
    last_day: string;
  };
  /** The outbox: one row for each message and channel. */
  alert_deliveries: {
    id: Generated<number>;
    message_id: string;
    /** Null for a digest, and for the announcement of an approval. */
    alert_id: number | null;
    digest_id: string | null;
    channel: string;
    kind: Delivery['kind'];
    status: Delivery['status'];
    queued_ms: number;
    /** The next attempt, or the end of the lease while one is under way. */
    due_ms: number;
    expires_ms: number | null;
    attempts: number;
    /** 0 before the first. */
    attempted_ms: number;
    /** JSON `Wording`. */
    error: string | null;
    /** JSON `Message`, kept only while it is pending. */
    message: string | null;
  };
};

export const alertTables = ownTables<AlertTables>();

export type RuleRow = AlertTables['alert_rules'];
export type AlertRow = Selectable<AlertTables['alerts']>;
export type DeliveryRow = Selectable<AlertTables['alert_deliveries']>;
export type AlertDetails = Pick<Alert, 'rule' | 'reading'>;
