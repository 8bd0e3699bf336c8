import { parseJson } from '../dialects/json.ts';
import { fieldsOf, label } from '../dialects/values.ts';

/** The program, and its subcommand if it seems to have one. */
const COMMAND = /^\s*(?:(?:sudo|env|\w+=\S*)\s+)*(?:\S*\/)?(\S+)(?:\s+([a-z][a-z-]*)(?=\s|$))?/;

function targetOf(text: string): { name: string; subcommand: string | undefined } | null {
  const { command, cmd, full_command, file_path, url } = fieldsOf(parseJson(text));
  const [, program, subcommand] = COMMAND.exec(label(full_command ?? command ?? cmd)?.slice(0, 1000) ?? '') ?? [];
  const name = program ?? label(file_path ?? url);
  return name === null ? null : { name, subcommand };
}

/** One tool runs every command, or opens every file. Two calls of it with different targets are different actions. */
export function differInTarget(first: string, second: string): boolean {
  const [a, b] = [targetOf(first), targetOf(second)];
  if (!a || !b) return false;
  return (
    a.name !== b.name || (a.subcommand !== undefined && b.subcommand !== undefined && a.subcommand !== b.subcommand)
  );
}
