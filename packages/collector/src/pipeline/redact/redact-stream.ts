import type { RedactionConfig } from './config.ts';
import { Fields } from './detect/fields.ts';
import { headerOf } from './detect/tables.ts';

/** A private key, a pretty JSON document or a label that is held for longer than this is let go unfinished. */
const MAX_HELD_LENGTH = 64 * 2 ** 20;
const MAX_PEM_LINES = 300;

/** Follows a text line by line to tell where it can be split without splitting a value. */
class OpenValues {
  #depth = 0;
  #pemLines = 0;

  /** Whether everything that is open ends with this line. */
  closeAfter(line: string): boolean {
    const opensJson = /[{[]$/.test(line.trimEnd().slice(-1)) || /^\ufeff?\[?\{"/.test(line);
    if (this.#depth > 0 || opensJson) this.#followBrackets(line);
    if (line.includes('-----END')) this.#pemLines = 0;
    else if (line.includes('-----BEGIN')) this.#pemLines = MAX_PEM_LINES;
    else if (this.#pemLines > 0) this.#pemLines--;
    return this.#depth === 0 && this.#pemLines === 0 && !/[:：]$/.test(line.trimEnd());
  }

  #followBrackets(line: string): void {
    // A line that no JSON could begin with shows that the bracket was something else.
    if (!/^\s*(?:["{}[\],\d-]|true|false|null|$)/.test(line)) this.#depth = 0;
    let isQuoted = false;
    for (let index = 0; index < line.length; index++) {
      const char = line.charAt(index);
      if (char === '\\') index++;
      else if (char === '"') isQuoted = !isQuoted;
      else if (!isQuoted && '{['.includes(char)) this.#depth++;
      else if (!isQuoted && '}]'.includes(char)) this.#depth = Math.max(0, this.#depth - 1);
    }
  }
}

/** Regroups chunks of text into blocks of whole lines, keeping each value that spans lines in one block. */
async function* blocksOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  const open = new OpenValues();
  let held = '';
  let unfinishedLine = '';
  for await (const chunk of chunks) {
    const lines = chunk.split(/(?<=\n)/);
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = chunk.endsWith('\n') ? '' : (lines.pop() ?? '');
    let ready = '';
    for (const line of lines) {
      held += line;
      if (open.closeAfter(line) || held.length > MAX_HELD_LENGTH) [ready, held] = [ready + held, ''];
    }
    if (ready) yield ready;
  }
  if (held || unfinishedLine) yield held + unfinishedLine;
}

/** Redacts a stream block by block. A table's header in the first line applies to every block. */
export async function* redactStream(
  chunks: AsyncIterable<string>,
  redact: (text: string) => string,
  config: RedactionConfig,
): AsyncGenerator<string> {
  let header: string | undefined;
  for await (const block of blocksOf(chunks)) {
    const output = redact((header ?? '') + block);
    yield header ? output.slice(output.indexOf('\n') + 1) : output;
    const firstLine = block.slice(0, block.indexOf('\n') + 1);
    header ??= headerOf(firstLine.trimEnd(), new Fields(config)) ? firstLine : '';
  }
}
