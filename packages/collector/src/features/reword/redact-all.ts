import { type AuditEntry, recordAudit } from '../../host/audit.ts';
import { eachRow } from '../../host/each-row.ts';
import type { Host } from '../../host/host.ts';
import type { OnProgress } from '../../model/on-progress.ts';
import { writeSetting } from '../../store/database/settings.ts';
import { carryNews } from './carry-news.ts';
import { UNFINISHED_SETTING } from './unfinished.ts';

/** Runs one stage, and shows how far it is. */
export type Stage = (label: string, work: (onProgress: OnProgress) => Promise<void>) => Promise<void>;

/** Who did what, and from where, stays. Only the names of tools and rules come from traces. */
async function redactAudit({ db, redactor }: Host): Promise<void> {
  const rows = await db.read.selectFrom('audit_log').select(['id', 'details']).execute();
  const changes = rows.flatMap((row) => {
    const details: AuditEntry['details'] = JSON.parse(row.details);
    for (const key of ['tool', 'rule'])
      if (typeof details[key] === 'string') details[key] = redactor.text(details[key]);
    return JSON.stringify(details) === row.details ? [] : { id: row.id, details: JSON.stringify(details) };
  });
  await eachRow(db, changes, (trx, { id, details }) =>
    trx.updateTable('audit_log').set({ details }).where('id', '=', id).execute(),
  );
}

/** Applies today's rules to all that is stored, and leaves no old copy. Until it has ended, the store says that it has not. */
export async function redactAll(host: Host, actor: string, stage: Stage): Promise<void> {
  const { db, traces, forgetters } = host;
  await db.write(async (trx) => {
    await writeSetting(trx, UNFINISHED_SETTING, new Date().toISOString());
    await recordAudit(trx, { actor, action: 'redaction.started', details: {} });
  });
  await stage('Kinds of record redacted', async (onProgress) => {
    const steps = [...forgetters.flatMap(({ redact }) => redact ?? []), redactAudit];
    for (const [index, step] of steps.entries()) {
      await step(host);
      onProgress(index + 1, steps.length);
    }
  });
  await stage('Traces redacted', async (onProgress) => {
    await traces.redact(onProgress);
    while ((await carryNews(host)) > 0);
  });
  await stage('Files cleared of old copies', async (onProgress) => {
    onProgress(0, 1);
    await traces.scrub();
    onProgress(1, 1);
  });
  await db.write(async (trx) => {
    await trx.deleteFrom('settings').where('name', '=', UNFINISHED_SETTING).execute();
    await recordAudit(trx, { actor, action: 'redaction.finished', details: {} });
  });
}
