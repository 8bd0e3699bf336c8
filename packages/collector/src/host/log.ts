import { type Logger, pino } from 'pino';
import type { Redactor } from '../pipeline/redact/redactor.ts';
import type { Config } from './config.ts';

export type Log = Logger;

/** JSON lines on standard error. An error can quote a trace, so every line passes the redactor. */
export function createLog(level: Config['log_level'], redactor: Redactor): Log {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      hooks: { streamWrite: (line) => `${redactor.text(line.trimEnd())}\n` },
    },
    pino.destination({ fd: 2, sync: true }),
  );
}
