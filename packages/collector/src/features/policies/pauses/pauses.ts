import { randomUUID } from 'node:crypto';
import { MAX_PAUSES } from '@navlog/sdk/protocol';
import { type AuditEntry, recordAudit } from '../../../host/audit.ts';
import type { Host } from '../../../host/host.ts';
import { notFound } from '../../../host/router.ts';
import type { Reach } from '../../../model/reach.ts';
import { UserError } from '../../../model/user-error.ts';
import { say, type Wording } from '../../../model/wording.ts';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import type { Queries } from '../../../store/database/database.ts';
import { keep } from '../kept-text.ts';
import { columnsOf, placeOf, requirePlainNames, requireWhole, touches } from '../place.ts';
import { type PauseRow, policyTables } from '../tables.ts';
import type { PauseRequest } from './api.ts';

const NO_PAUSE = say('No pause has this id.', '没有这个 id 对应的暂停。');
const TOOL_MESSAGE = say('This action is paused for now. Please try again later.', '该操作已暂停，请稍后再试。');
const AGENT_MESSAGE = say('This service is paused for now. Please try again later.', '服务已暂停，请稍后再试。');

export const defaultMessage = (tool: string | null | undefined): Wording => (tool ? TOOL_MESSAGE : AGENT_MESSAGE);

export const shownMessage = (redactor: Redactor, { en, zh }: Wording): string =>
  JSON.stringify(say(redactor.text(en), redactor.text(zh)));

/** Oldest first. */
export const pausesOn = (queries: Queries): Promise<PauseRow[]> =>
  policyTables(queries).selectFrom('pauses').selectAll().where('lifted_ms', 'is', null).orderBy('started_ms').execute();

function detailsOf({ id, agent, environment, tool }: PauseRow): AuditEntry['details'] {
  return Object.fromEntries(Object.entries({ agent, environment, tool, pause: id }).filter(([, name]) => name));
}

export async function startPause(host: Host, reach: Reach, actor: string, request: PauseRequest): Promise<PauseRow> {
  const { db, key, redactor } = host;
  const { agent = null, environment = null, tool = null, message: given = defaultMessage(tool) } = request;
  requireWhole(reach, { agent, environment });
  requirePlainNames(redactor, agent, environment, tool);
  const message = typeof given === 'string' ? say(given, given) : say(given.en, given.zh);
  const row: PauseRow = {
    id: randomUUID(),
    ...columnsOf({ agent, environment }),
    tool: tool ?? '',
    reason: redactor.text(request.reason).toWellFormed().replaceAll('\0', ''),
    ...keep(key, JSON.stringify(message), shownMessage(redactor, message)),
    actor,
    started_ms: Date.now(),
    lifter: null,
    lifted_ms: null,
  };
  await db.write(async (trx) => {
    const on = await pausesOn(trx);
    const same = on.find((each) =>
      (['agent', 'environment', 'tool'] as const).every((part) => each[part] === row[part]),
    );
    if (same)
      throw new UserError(say(`${same.actor} has paused this already.`, `${same.actor} 已经暂停了这一项。`), {
        status: 409,
      });
    if (on.length >= MAX_PAUSES)
      throw new UserError(
        say(
          `${MAX_PAUSES} pauses may be on at once. Pause a whole agent, or tools by a name with *.`,
          `最多同时有 ${MAX_PAUSES} 项暂停。请暂停整个智能体，或用带 * 的名称暂停多个工具。`,
        ),
        { status: 422 },
      );
    await policyTables(trx).insertInto('pauses').values(row).execute();
    await recordAudit(trx, { actor, action: 'pause.started', details: detailsOf(row) });
  });
  return row;
}

/** Safe to repeat. */
export function liftPause({ db }: Host, reach: Reach, actor: string, id: string): Promise<void> {
  return db.write(async (trx) => {
    const pauses = policyTables(trx);
    const row = await pauses.selectFrom('pauses').selectAll().where('id', '=', id).executeTakeFirst();
    if (!row || !touches(reach, placeOf(row))) notFound(NO_PAUSE);
    requireWhole(reach, placeOf(row));
    if (row.lifted_ms !== null) return;
    const lifted = { lifter: actor, lifted_ms: Date.now(), sealed: null };
    await pauses.updateTable('pauses').set(lifted).where('id', '=', id).execute();
    await recordAudit(trx, { actor, action: 'pause.lifted', details: detailsOf(row) });
  });
}
