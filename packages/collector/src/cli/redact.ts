import { randomBytes } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { UserError } from '../model/user-error.ts';
import { withProgress } from './progress.ts';
import { addSettings, settingsOf } from './settings.ts';

/** Progress would tear up the text on a terminal, and a smaller file is done at once. */
const MIN_PROGRESS_BYTES = 2 ** 24;

function sizeOf(file: string): number {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`There is no file at ${file}.`);
  if (stats.isDirectory()) throw new UserError(`${file} is a folder. Name one file, or pipe text in.`);
  return stats.size;
}

async function* decodeUtf8(bytes: AsyncIterable<Buffer>, onRead: (total: number) => void): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  const decode = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new UserError('The input is not UTF-8, so sensitive values in it would be missed. Save it as UTF-8 first.');
    }
  };
  let total = 0;
  for await (const chunk of bytes) {
    total += chunk.length;
    onRead(total);
    yield decode(chunk);
  }
  yield decode();
}

async function redactInput(file: string, { counts }: { counts?: true }, command: Command): Promise<void> {
  const [{ findKey }, { createRedactor }, { redactStream }] = await Promise.all([
    import('../host/key-sources.ts'),
    import('../pipeline/redact/redactor.ts'),
    import('../pipeline/redact/redact-stream.ts'),
  ]);
  const settings = settingsOf(command);
  const size = file === '-' ? 0 : sizeOf(file);
  const key = findKey(settings)?.key;
  if (!key && settings.key_file) throw new UserError(`There is no key file at ${settings.key_file}.`);
  if (!key && process.stderr.isTTY) console.error('No redaction key was found, so these markers match no collector.');
  const redactor = createRedactor({ key: key ?? randomBytes(32), config: settings.redaction });
  await withProgress('Bytes read', async (update) => {
    const showsProgress = size >= MIN_PROGRESS_BYTES && !process.stdout.isTTY;
    const input = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 });
    const text = decodeUtf8(input, (total) => showsProgress && update(total, size));
    await pipeline(redactStream(text, redactor.uncutText, settings.redaction), process.stdout, { end: false });
  });
  if (counts)
    for (const [kind, count] of Object.entries(redactor.takeCounts()).sort()) console.error(`${kind}\t${count}`);
}

export function redactCommand(): Command {
  const command = new Command('redact')
    .description('print a file or standard input with its sensitive values hidden, to try the rules')
    .argument('[file]', 'UTF-8 text, or - for standard input', '-')
    .option('--counts', 'list on standard error how many values of each kind were hidden');
  return addSettings(command).action(redactInput);
}
