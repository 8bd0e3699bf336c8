import { Command, Option } from 'commander';
import { DIMENSION_KEYS } from '../model/dimensions.ts';
import { terminalText } from '../model/terminal-text.ts';
import { addFilterFlags, parseFlags } from './filter-flags.ts';
import { startProgress } from './progress.ts';
import { addSettings, withHost } from './settings.ts';

/** A scan that takes less than this needs no progress line. */
const QUIET_MS = 1000;

async function printStats(command: Command): Promise<void> {
  const { dashboardQuerySchema } = await import('../features/dashboard/api.ts');
  const query = parseFlags(dashboardQuerySchema, command.opts());
  const { readDashboard } = await import('../features/dashboard/read-dashboard.ts');
  const { dashboardText } = await import('../features/dashboard/report/dashboard-text.ts');
  const progress = startProgress('Counting requests');
  const startedMs = Date.now();
  const onProgress = (done: number, total: number): void => {
    if (Date.now() - startedMs > QUIET_MS) progress.update(done, total);
  };
  const dashboard = await withHost(command, (host) =>
    readDashboard(host, query, { maySee: () => true, onProgress }),
  ).finally(() => progress.end());
  console.log(command.opts().json ? terminalJson(dashboard) : dashboardText(dashboard));
}

/** JSON escapes the first control characters by itself, but not the others that a terminal obeys. */
function terminalJson(value: unknown): string {
  return JSON.stringify(value, null, 2).split('\n').map(terminalText).join('\n');
}

export function statsCommand(): Command {
  const command = new Command('stats')
    .description("print the dashboard's figures")
    .addOption(
      new Option(
        '--period <period>',
        'today, yesterday, last-week, 24h, 30d or 2026-12-01..2026-12-07 (default: 7d)',
      ).conflicts(['from', 'to']),
    )
    .option('--from <when>', 'instead of --period: requests from this ISO 8601 date or time')
    .option('--to <when>', 'instead of --period: requests before this time, or up to and including this date')
    .option('--tz <zone>', 'IANA time zone', Intl.DateTimeFormat().resolvedOptions().timeZone);
  addFilterFlags(command, DIMENSION_KEYS)
    .option('--min-cost <amount>', 'only requests that cost at least this, in --currency if that is given')
    .option('--limit <rows>', 'the most rows in each list', '10')
    .option('--json', 'print what GET /api/v1/dashboard answers');
  return addSettings(command).action(() => printStats(command));
}
