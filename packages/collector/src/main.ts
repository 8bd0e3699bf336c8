import { FileError } from '@navlog/sdk/config';
import { Command } from 'commander';
import { gatewayCommand } from './cli/gateway.ts';
import { UserError } from './model/user-error.ts';
import { VERSION } from './paths.ts';

function oneLineErrors(command: Command): Command {
  command.configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll('\n', ' ')}\n`) });
  command.commands.forEach(oneLineErrors);
  return command;
}

const program = new Command('navlog').description('A flight recorder for AI agents').version(VERSION);
// The gateway has no use for the collector's code, which the other commands load.
const commands = process.argv[2] === 'gateway' ? [gatewayCommand] : (await import('./cli/index.ts')).COMMANDS;
for (const createCommand of commands) program.addCommand(createCommand());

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
