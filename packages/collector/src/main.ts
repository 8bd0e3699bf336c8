import { FileError } from '@navlog/sdk/config';
import { Command } from 'commander';
import { COMMANDS } from './cli/index.ts';
import { UserError } from './model/user-error.ts';
import { VERSION } from './paths.ts';

function oneLineErrors(command: Command): Command {
  command.configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll('\n', ' ')}\n`) });
  command.commands.forEach(oneLineErrors);
  return command;
}

const program = new Command('navlog').description('A flight recorder for AI agents').version(VERSION);
for (const createCommand of COMMANDS) program.addCommand(createCommand());

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  await oneLineErrors(program).parseAsync();
} catch (error) {
  // An error with a code comes from the system or the database, and its message names the cause.
  const explainsItself =
    error instanceof UserError || error instanceof FileError || Object.hasOwn(error as Error, 'code');
  console.error(explainsItself ? `error: ${(error as Error).message}` : error);
  process.exit(1);
}
