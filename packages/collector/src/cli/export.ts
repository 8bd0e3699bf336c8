import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { commandLineActor, recordAudit } from '../host/audit.ts';
import type { Host } from '../host/host.ts';
import { readListedKeys } from '../host/listed-keys.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { findSessionId } from '../store/read-traces.ts';
import { type Progress, withProgress } from './progress.ts';
import { addSettings, withHost } from './settings.ts';
import { writeWholeFile } from './whole-file.ts';

interface ExportOptions {
  from?: string;
  to?: string;
  output?: string;
}

async function parseTime(flag: string, text: string | undefined): Promise<number | undefined> {
  if (text === undefined) return undefined;
  const time = (await import('luxon')).DateTime.fromISO(text);
  if (time.isValid && /^\d{4}-/.test(text)) return time.toMillis();
  throw new UserError(`${flag} must be a date or an ISO 8601 time, such as 2026-12-01 or 2026-12-01T08:00:00Z.`);
}

async function storedIds({ traces, redactor }: Host, spellings: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const spelling of spellings) {
    const id = await findSessionId(traces, redactor, spelling);
    if (id === undefined) throw new UserError(`No session has the id ${terminalText(redactor.identifier(spelling))}.`);
    ids.push(id);
  }
  return ids;
}

async function exportTraces(host: Host, sessions: string[], { from, to, output }: ExportOptions): Promise<void> {
  const { selectTraces } = await import('../features/transfer/select-traces.ts');
  const { exportLines } = await import('../features/transfer/export-lines.ts');
  const { headerWithKeys, TRAILER } = await import('../features/transfer/format-version.ts');
  const [fromMs, toMs] = [await parseTime('--from', from), await parseTime('--to', to)];
  if ((fromMs ?? -Infinity) >= (toMs ?? Infinity)) throw new UserError('--from must be before --to.');
  const { count, pages } = await selectTraces(host.traces, {
    sessionIds: await storedIds(host, sessions),
    fromMs,
    toMs,
  });
  // Before the first byte, so that an export which is broken off is on record too.
  await host.db.write((trx) =>
    recordAudit(trx, { actor: commandLineActor(), action: 'export.otlp', details: { traces: count } }),
  );

  async function* lines(update: Progress['update']): AsyncGenerator<string> {
    yield `${headerWithKeys((await readListedKeys(host.db.read)).map(({ fingerprint }) => fingerprint))}\n`;
    let done = 0;
    update(done, count);
    for await (const page of pages) {
      for (const trace of page) for await (const part of trace.parts()) yield* exportLines(part);
      done += page.length;
      update(done, count);
    }
    yield `${TRAILER}\n`;
  }
  const writeTo = (stream: NodeJS.WritableStream): Promise<void> =>
    withProgress('Traces exported', (update) => pipeline(lines(update), stream));
  // Standard output may be a socket, which cannot be opened by name.
  if (output === undefined || output === '-' || output === '/dev/stdout') await writeTo(process.stdout);
  else await writeWholeFile(output, (path) => writeTo(createWriteStream(path)));
}

export function exportCommand(): Command {
  const command = new Command('export')
    .description('write sessions as OTLP JSON lines')
    .argument('[sessions...]', 'session ids (default: everything)')
    .option('--from <time>', 'only sessions that began at or after this date or time')
    .option('--to <time>', 'only sessions that began before this date or time: that day itself is left out')
    .option('-o, --output <file>', 'file to write (default: standard output)');
  return addSettings(command).action((sessions: string[], options: ExportOptions) =>
    withHost(command, (host) => exportTraces(host, sessions, options)),
  );
}
