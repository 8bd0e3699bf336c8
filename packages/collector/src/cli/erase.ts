import { durationSchema } from '@navlog/sdk/config';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { ErasureJob, ErasureRequest } from '../features/forget/api.ts';
import { listJobs, unfinishedRows } from '../features/forget/erasure-rows.ts';
import type { Found } from '../features/forget/erasure-search.ts';
import { isPaddedId, refuseStrayPadding } from '../features/forget/padded-id.ts';
import { commandLineActor } from '../host/audit.ts';
import type { Host } from '../host/host.ts';
import { isConfirmed } from './confirm.ts';
import { describeCounts, jobLine, leftoverWarnings, previewLines } from './erasure-lines.ts';
import { withProgress } from './progress.ts';
import { addSettings, warn, withHost } from './settings.ts';

interface EraseOptions extends ErasureRequest {
  yes?: boolean;
  dryRun?: boolean;
  status?: boolean;
  resume?: boolean;
  wait: number;
}

const ABOUT_A_NEW_JOB = ['user', 'session', 'value', 'dryRun'];

function parseWait(text: string): number {
  const result = durationSchema.safeParse(text);
  if (!result.success) throw new InvalidArgumentError(`${result.error.issues[0]?.message}.`);
  return result.data;
}

function reportDone(job: ErasureJob): void {
  console.log(`Erased: ${describeCounts(job)}`);
  warn(leftoverWarnings(job));
  if (job.keptIn) process.exitCode = 1;
}

async function erase(host: Host, options: EraseOptions): Promise<void> {
  const [{ requestErasure, requireKeys, subjectOf }, { ErasureSearch }, { previewRemoval }, { followErasure }] =
    await Promise.all([
      import('../features/forget/request-erasure.ts'),
      import('../features/forget/erasure-search.ts'),
      import('../features/forget/remove-found.ts'),
      import('./follow-erasure.ts'),
    ]);
  const subject = subjectOf(options);
  await requireKeys(host);
  const search = new ErasureSearch(host, subject);
  let isShown = false;
  const show = async (found: Found): Promise<void> => {
    if (isShown) return;
    const preview = await previewRemoval(host, search, found);
    refuseStrayPadding(subject, preview);
    console.log(previewLines(preview).join('\n'));
    isShown = true;
  };
  // With --yes the job comes first, so that a kill during the search does not end it.
  const asksFirst = options.dryRun || !options.yes;
  if (asksFirst || isPaddedId(subject))
    await show(await withProgress('Traces searched', (update) => search.run(update)));
  if (asksFirst) {
    const refusal = 'Nothing was erased. Add --yes to erase this without being asked.';
    if (options.dryRun || !(await isConfirmed('Erase this for good?', refusal)))
      return console.log('Nothing was erased.');
  }
  const id = await requestErasure(host, subject, commandLineActor());
  reportDone(await followErasure(host, id, options.wait, { id, search, onFound: show }));
}

async function resume(host: Host, { wait }: EraseOptions): Promise<void> {
  const { followErasure } = await import('./follow-erasure.ts');
  const rows = await unfinishedRows(host.db.read);
  if (rows.length === 0) console.log('No erasure is unfinished.');
  for (const { id } of rows) reportDone(await followErasure(host, id, wait));
}

async function showStatus({ db }: Host): Promise<void> {
  console.log((await listJobs(db.read)).map(jobLine).join('\n') || 'No erasure has been asked for.');
}

export function eraseCommand(): Command {
  const command = new Command('erase')
    .description('show, then remove for good, all that belongs to a user, a session or a value')
    .option('--user <id>', 'every session in which this user has a turn')
    .option('--session <id>', 'one session')
    .option('--value <text>', 'every session that holds this text, or its marker')
    .option('--dry-run', 'only show what would be removed')
    .option('-y, --yes', 'do not ask first')
    .addOption(
      new Option('--wait <duration>', 'how long to wait for what holds it up, such as a backup')
        .argParser(parseWait)
        .default(30_000, '30s'),
    )
    .addOption(new Option('--status', 'list erasures with their states').conflicts([...ABOUT_A_NEW_JOB, 'resume']))
    .addOption(new Option('--resume', 'finish those that are unfinished').conflicts(ABOUT_A_NEW_JOB));
  return addSettings(command).action((options: EraseOptions) =>
    withHost(command, (host) => (options.status ? showStatus : options.resume ? resume : erase)(host, options)),
  );
}
