import { Command } from 'commander';
import type { Host } from '../host/host.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { findSessionId, readSession, readTurn } from '../store/read-traces.ts';
import { addSettings, withHost } from './settings.ts';

async function show(host: Host, id: string, full: boolean): Promise<void> {
  const { chainLines } = await import('./chain-lines.ts');
  const { readSessionOrigins, readTurnOrigins } = await import('../store/read-origins.ts');
  const options = { full, colour: process.stdout.hasColors?.() ?? false };

  const sessionId = await findSessionId(host.traces, host.redactor, id);
  if (sessionId !== undefined) {
    console.log(`Session ${terminalText(sessionId)}`);
    const origins = await readSessionOrigins(host.traces, sessionId);
    const numbers = new Map<string, number>();
    for await (const { turn } of readSession(host.traces, sessionId)) {
      numbers.set(turn.traceId, numbers.size + 1);
      const lines = chainLines(turn, `Turn ${numbers.size}`, {
        ...options,
        numbers,
        origins: origins.get(turn.traceId),
      });
      console.log(`\n${lines.join('\n')}`);
    }
    return;
  }
  const turn = await readTurn(host.traces, id);
  if (!turn) throw new UserError('No session or turn has this id. It may have passed retention or been erased.');
  const lines = chainLines(turn, 'Turn', { ...options, origins: await readTurnOrigins(host.traces, turn.traceId) });
  console.log(`Session ${terminalText(turn.sessionId)}\n\n${lines.join('\n')}`);
}

export function showCommand(): Command {
  const command = new Command('show')
    .description("print a session's decision chain")
    .argument('<session>', 'a session id, as stored or as it was before redaction, or the trace id of one turn')
    .option('--full', 'print long text whole');
  return addSettings(command).action((id: string, { full = false }) =>
    withHost(command, (host) => show(host, id, full)),
  );
}
