import type { Host } from '../../../host/host.ts';
import type { Queries } from '../../../store/database/database.ts';
import { FORMATS } from '../channels/formats.ts';
import type { Channel } from '../channels/open-channel.ts';
import { type Failure, send } from '../channels/send.ts';
import type { WithAlerts } from '../config.ts';
import { alertTables, type DeliveryRow } from '../tables.ts';
import { compose } from '../wording/compose.ts';

export const MAX_ATTEMPTS = 10;
/** Well over the time that an attempt may take. If its collector dies, another takes the message after this. */
export const LEASE_MS = 60_000;
const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 3_600_000;

export type Sender = Pick<Host<WithAlerts>, 'db' | 'config' | 'log'> & { publicUrl(): string };

/** Alerts go before announcements and digests, and the messages of one rule keep their order. */
async function nextDue(queries: Queries, channel: Channel, nowMs: number): Promise<DeliveryRow | undefined> {
  const tables = alertTables(queries);
  const row = await tables
    .selectFrom('alert_deliveries as next')
    .selectAll('next')
    .where('status', '=', 'pending')
    .where('channel', '=', channel.name)
    .where('due_ms', '<=', nowMs)
    .where((eb) => eb('expires_ms', 'is', null).or('expires_ms', '>', nowMs))
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('alert_deliveries as earlier')
            .select('earlier.id')
            .innerJoin('alerts as theirs', 'theirs.id', 'earlier.alert_id')
            .innerJoin('alerts as ours', 'ours.rule_id', 'theirs.rule_id')
            .whereRef('ours.id', '=', 'next.alert_id')
            .whereRef('earlier.channel', '=', 'next.channel')
            .whereRef('earlier.id', '<', 'next.id')
            .where('earlier.status', '=', 'pending'),
        ),
      ),
    )
    .orderBy((eb) => eb('alert_id', 'is', null))
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  const { gapMs } = FORMATS[channel.type];
  if (!row || gapMs === 0) return row;
  // The service's rate limit is for all collectors together.
  const recent = await tables
    .selectFrom('alert_deliveries')
    .select('id')
    .where('channel', '=', channel.name)
    .where('attempted_ms', '>', nowMs - gapMs)
    .where('attempted_ms', '<', nowMs + LEASE_MS)
    .limit(1)
    .executeTakeFirst();
  return recent ? undefined : row;
}

async function claim(trx: Queries, channel: Channel, nowMs: number): Promise<DeliveryRow | undefined> {
  const row = await nextDue(trx, channel, nowMs);
  if (!row) return undefined;
  const lease = { attempts: row.attempts + 1, attempted_ms: nowMs, due_ms: nowMs + LEASE_MS };
  await alertTables(trx).updateTable('alert_deliveries').set(lease).where('id', '=', row.id).execute();
  return { ...row, ...lease };
}

function outcomeOf({ attempts }: DeliveryRow, failure: Failure | undefined, nowMs: number): Partial<DeliveryRow> {
  if (!failure) return { status: 'delivered', error: null, message: null };
  const error = JSON.stringify(failure.cause);
  if (attempts >= MAX_ATTEMPTS) return { status: 'failed', error, message: null };
  const waitMs = Math.max(FIRST_RETRY_MS * 3 ** (attempts - 1), failure.retryAfterMs ?? 0);
  return { error, due_ms: nowMs + Math.min(waitMs, MAX_RETRY_MS) };
}

/** Makes one attempt at a channel's next message. False when none was due. */
export async function deliverNext(sender: Sender, channel: Channel, clock: () => number): Promise<boolean> {
  const { db, config, log } = sender;
  const row = (await nextDue(db.read, channel, clock())) && (await db.write((trx) => claim(trx, channel, clock())));
  if (!row?.message) return false;

  const letter = compose(JSON.parse(row.message), {
    language: channel.language,
    publicUrl: sender.publicUrl(),
    names: config.dashboard,
    atMs: row.queued_ms,
    nowMs: row.attempted_ms,
  });
  const failure = await send(channel, letter, { id: row.message_id, nowMs: row.attempted_ms });
  if (failure) {
    const fields = { channel: channel.name, kind: row.kind, attempt: row.attempts, cause: failure.cause.en };
    log.warn(
      fields,
      `a message was not delivered, and ${row.attempts < MAX_ATTEMPTS ? 'will be tried again' : 'is given up'}`,
    );
  }
  await db.write((trx) =>
    alertTables(trx)
      .updateTable('alert_deliveries')
      .set(outcomeOf(row, failure, clock()))
      .where('id', '=', row.id)
      // If the lease ran out, a failure is left to whoever took the message over.
      .$if(failure !== undefined, (query) => query.where('attempts', '=', row.attempts).where('status', '=', 'pending'))
      .execute(),
  );
  return true;
}
