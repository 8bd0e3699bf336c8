import { createInterface } from 'node:readline/promises';
import { UserError } from '../model/user-error.ts';

/** Asks the person at the terminal. With nobody there, it fails with `refusal`. */
export async function isConfirmed(question: string, refusal: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new UserError(refusal);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question(`${question} [y/N] `).finally(() => terminal.close());
  return /^y(es)?$/i.test(reply.trim());
}
