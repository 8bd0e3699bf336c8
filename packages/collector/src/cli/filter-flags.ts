import type { Command } from 'commander';
import type { z } from 'zod';
import { choicesOf, DIMENSIONS, type DimensionKey } from '../model/dimensions.ts';
import { READERS } from '../model/field-values.ts';
import { UserError } from '../model/user-error.ts';

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export function addFilterFlags(command: Command, keys: readonly DimensionKey[]): Command {
  for (const key of keys) {
    const { of, name, choices, repeats } = DIMENSIONS[key];
    const only = `only ${of === 'check' && !READERS[key].call ? 'checks' : 'turns'} with this ${name.en.toLowerCase()}`;
    if (repeats)
      command.option(`${flagOf(key)} <key:value>`, `${only}; may be repeated`, (tag, earlier: string[] = []) => [
        ...earlier,
        tag,
      ]);
    else command.option(`${flagOf(key)} <value>`, choices ? `${only}: ${choicesOf(key).join(', ')}` : only);
  }
  return command;
}

/** Reads flags with the API's own schema, and names the flag that it refuses. */
export function parseFlags<Schema extends z.ZodType>(schema: Schema, options: object): z.output<Schema> {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0];
  throw new UserError(`${flagOf(String(issue?.path[0]))}: ${issue?.message}`);
}
