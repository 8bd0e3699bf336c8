import { durationSchema, readingsOfDate } from '@navlog/sdk/config';
import type { Command } from 'commander';
import type { TrafficFilter } from '../features/backtest/api.ts';
import type { Scanner } from '../features/backtest/traffic/scan-traffic.ts';
import type { Host } from '../host/host.ts';
import { DECLARED } from '../model/dimensions.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { FEATURES } from '../server/features.ts';
import { addFilterFlags, parseFlags } from './filter-flags.ts';
import { withProgress } from './progress.ts';

export interface TrafficOptions {
  since: string;
  until?: string;
}

export function addTrafficOptions(command: Command): Command {
  return addFilterFlags(command, DECLARED)
    .option('--since <when>', 'a duration back from now such as 30d, a date, or an ISO 8601 instant', '30d')
    .option('--until <when>', 'the same for the end, which is left out (default: no end)');
}

export async function filterOf({ since, until, ...options }: TrafficOptions): Promise<TrafficFilter> {
  const { DateTime } = await import('luxon');
  const instantOf = (flag: string, when: string): string => {
    const agoMs = durationSchema.safeParse(when).data;
    const dates = readingsOfDate(when);
    if (dates.length > 1) throw new UserError(`${flag} ${when} is ambiguous. Write ${dates.join(' or ')}.`);
    const isoText = dates[0] ?? when;
    const dateMs = /^\d{4}-/.test(isoText) ? DateTime.fromISO(isoText).toMillis() : Number.NaN;
    const ms = agoMs === undefined ? dateMs : Math.max(0, Date.now() - agoMs);
    if (Number.isNaN(ms))
      throw new UserError(
        `${flag} takes a duration such as 30d or a date such as 2027-01-15, not "${terminalText(when)}".`,
      );
    return new Date(ms).toISOString();
  };
  const [from, to] = [instantOf('--since', since), until === undefined ? undefined : instantOf('--until', until)];
  if (to !== undefined && from > to) throw new UserError('--since must not be after --until.');
  const { trafficFilterSchema } = await import('../features/backtest/api.ts');
  return parseFlags(trafficFilterSchema, { ...options, from, to });
}

export async function withScanner<T>(host: Host, scan: (scanner: Scanner) => Promise<T>): Promise<T> {
  const { WorkerPool } = await import('../server/threads/worker-pool.ts');
  const { WriteLock } = await import('../store/database/sqlite/write-lock.ts');
  const workers = new WorkerPool({ config: host.config, key: host.key, lockMemory: WriteLock.memory() }, FEATURES);
  try {
    await workers.ready();
    return await withProgress('Turns read', (onProgress) =>
      scan({ traces: host.traces, runJob: workers.run, onProgress }),
    );
  } finally {
    await workers.stop();
  }
}
