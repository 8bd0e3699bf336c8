import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Command } from 'commander';
import type { ImportResult } from '../features/transfer/api.ts';
import { commandLineActor, recordAudit } from '../host/audit.ts';
import type { Host } from '../host/host.ts';
import { listKeys } from '../host/listed-keys.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { type Progress, withProgress } from './progress.ts';
import { addSettings, withHost } from './settings.ts';

const STANDARD_INPUT = '-';

interface Source {
  path: string;
  name: string;
  bytes?: number;
}

async function sourceOf(path: string): Promise<Source> {
  if (path === STANDARD_INPUT) {
    if (process.stdin.isTTY) throw new UserError('Name a file to import, or pipe one in.');
    return { path, name: 'standard input' };
  }
  const name = terminalText(path);
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new UserError(`There is no file at ${name}.`) : error;
  });
  if (stats.isDirectory()) throw new UserError(`${name} is a folder. Name the files in it.`);
  return { path, name, bytes: stats.size };
}

async function importSource(host: Host, { path, name, bytes }: Source): Promise<ImportResult> {
  const { ingestRequests } = await import('../host/ingest-requests.ts');
  const { decompress } = await import('../pipeline/otlp/decompress.ts');
  const { importFile } = await import('../features/transfer/import-file.ts');
  const { whyNoSession } = await import('../features/transfer/no-session.ts');
  async function* chunks(update: Progress['update']): AsyncGenerator<Buffer> {
    let done = 0;
    for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
      done += chunk.length;
      update(done, bytes);
      yield chunk;
    }
  }
  return withProgress(`Bytes read from ${name}`, (update) =>
    importFile(decompress(chunks(update)), (requests) => ingestRequests(host, requests), {
      isTrusted: true,
      onKeys: (keys) => listKeys(host.db, keys),
      whyNoSession: (traceIds) => whyNoSession(host, traceIds),
    }),
  );
}

function report(name: string, { spans, logs, rejected, skipped, problems }: ImportResult): void {
  const figure = (count: number): string => count.toLocaleString('en');
  const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
  for (const problem of problems) console.error(`${name}: ${terminalText(problem)}`);
  const notes = [
    rejected > 0 && `; ${figure(rejected)} rejected`,
    skipped > 0 && `; ${figure(skipped)} skipped (metrics, or logs outside any trace)`,
  ];
  console.log(
    `Imported ${counted(spans, 'span')} and ${counted(logs, 'log')} from ${name}${notes.filter(Boolean).join('')}`,
  );
}

async function importSources(host: Host, sources: Source[]): Promise<void> {
  for (const source of sources) {
    try {
      const result = await importSource(host, source);
      const details = { spans: result.spans, logs: result.logs };
      await host.db.write((trx) => recordAudit(trx, { actor: commandLineActor(), action: 'import.otlp', details }));
      report(source.name, result);
      if (result.rejected > 0) process.exitCode = 1;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      console.error(`error: ${source.name}: ${terminalText(error.message)}`);
      process.exitCode = 1;
    }
  }
  await withProgress('Traces joined', (update) => host.traces.catchUpAll(update));
}

export function importCommand(): Command {
  const command = new Command('import')
    .description('store traces from exports, or from the files of an OpenTelemetry Collector, Tempo or Jaeger')
    .argument('[files...]', 'files to read (default: standard input)');
  return addSettings(command).action(async (paths: string[]) => {
    const sources = await Promise.all((paths.length > 0 ? paths : [STANDARD_INPUT]).map(sourceOf));
    await withHost(command, (host) => importSources(host, sources), { create: true });
  });
}
