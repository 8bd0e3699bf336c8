import { actorOf } from '../../../host/audit.ts';
import type { Caller } from '../../../host/caller.ts';
import { notFound } from '../../../host/router.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import { UserError } from '../../../model/user-error.ts';
import { type Language, say } from '../../../model/wording.ts';
import type { Queries } from '../../../store/database/database.ts';
import { needsSecondPerson, type WithPolicies } from '../config.ts';
import { exactOf, seal } from '../kept-text.ts';
import { columnsOf, type Place, requirePlainNames } from '../place.ts';
import { policyTables } from '../tables.ts';
import type { ChangeRequest, SlotDetail, Version } from './api.ts';
import { type Moved, nextState } from './next-state.ts';
import { readPolicy } from './read-policies.ts';
import { recordChange } from './record-change.ts';
import { governing, readSlot, writeSlot } from './slot-state.ts';
import { storeText } from './store-text.ts';
import { vetChange } from './vet-change.ts';

const NO_NAMES = say(
  'Publishing here needs a second person, and an open collector cannot tell people apart. Give each a token: navlog token create NAME --role publisher',
  '在此发布需要第二人确认，而开放的收集器无法区分不同的人。请给每人创建令牌：navlog token create NAME --role publisher',
);
const NO_TEXT = say('That version was never in force here.', '该版本从未在此生效过。');
const TEXT_LOCKED = say(
  'That version was sealed with a redaction key that is missing. Give the collector that key, or publish the text again.',
  '该版本是用一把现已缺失的脱敏密钥加密的。请把该密钥提供给收集器，或重新发布它的内容。',
);

async function overtaken(queries: Queries, place: Place, revision: number): Promise<UserError> {
  const last = await policyTables(queries)
    .selectFrom('managed_changes')
    .select('actor')
    .where((row) => row.and({ ...columnsOf(place), revision }))
    .executeTakeFirst();
  const [en, zh] = last ? [`, by ${last.actor}`, `（${last.actor}）`] : ['', ''];
  return new UserError(
    say(
      `Nothing was changed: this policy is now at revision ${revision}${en}. Look at that change first.`,
      `没有做任何更改：这份策略已更新到第 ${revision} 次修订${zh}。请先查看那次更改。`,
    ),
    { status: 409 },
  );
}

/** A rollback skips the cases, so it takes no text that was only tried or proposed. */
async function formerText({ key }: ServingHost, trx: Queries, place: Place, id: string): Promise<Version> {
  const tables = policyTables(trx);
  const enforced = tables
    .selectFrom('managed_changes')
    .select('text_id')
    .where((change) => change.and({ ...columnsOf(place), action: 'enforced' }));
  const texts = tables.selectFrom('managed_texts').selectAll().where('id', 'in', enforced);
  const row = (await texts.where('id', '=', id).executeTakeFirst()) ?? notFound(NO_TEXT);
  if (exactOf(key, row) === undefined) throw new UserError(TEXT_LOCKED, { status: 422 });
  return { id, version: row.version };
}

/** Does one change and gives its result, unless the policy has moved on from `baseRevision`. */
export async function changePolicy(
  host: ServingHost<WithPolicies>,
  caller: Caller | null,
  request: ChangeRequest,
  language: Language,
): Promise<SlotDetail> {
  const { config, db, key, redactor } = host;
  const { action, agent, environment = null, baseRevision, byCommand } = request;
  const place = { agent, environment };
  requirePlainNames(redactor, agent, environment);
  const isDouble = needsSecondPerson(config, environment);
  if (isDouble && !caller?.name && ['enforce', 'roll_back', 'confirm'].includes(action))
    throw new UserError(NO_NAMES, { status: 403 });
  const { policy, cases } = await vetChange(host, place, request, language);
  const [actor, nowMs] = [actorOf(caller), Date.now()];
  const stamp = { actor, at: new Date(nowMs).toISOString(), byCommand };
  const note = request.note ? redactor.text(request.note).toWellFormed().replaceAll('\0', '') : null;
  const failedCases = policy?.failed ?? 0;

  return db.write(async (trx) => {
    const before = await readSlot(trx, place);
    if (before.revision !== baseRevision) throw await overtaken(trx, place, before.revision);
    const backTo = request.action === 'roll_back' ? (request.to ?? before.earlier.at(-1)?.id) : undefined;
    const former = backTo === undefined ? undefined : await formerText(host, trx, place, backTo);
    const text = policy ? await storeText(host, trx, place, policy) : former;
    const isGoverned = (await governing(trx, place)).enforced !== null;
    const saved = cases && { ...before, cases: cases.count > 0 ? { ...stamp, count: cases.count } : null };
    const step = { action, stamp, text, note, failedCases, needsSecondPerson: isDouble, isGoverned };
    const moves: (Moved | undefined)[] = [
      saved && { state: saved, kind: 'cases_saved' },
      nextState(saved ?? before, step),
    ];

    const sealedCases = cases && (cases.count > 0 ? seal(key, cases.source) : null);
    for (const [index, move] of moves.filter((each) => each !== undefined).entries()) {
      const revision = before.revision + index + 1;
      await writeSlot(trx, place, { ...move.state, revision }, sealedCases);
      // A confirmation speaks for the proposal.
      const said = (move.proposer && before.proposal) || step;
      await recordChange(trx, place, move, {
        revision,
        actor,
        atMs: nowMs,
        note: note ?? said.note,
        failedCases: said.failedCases,
      });
    }
    return readPolicy(host, trx, caller, place);
  });
}
