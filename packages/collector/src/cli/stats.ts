import { Command, Option } from 'commander';
import type { DashboardQuery } from '../features/dashboard/api.ts';
import type { TurnFilter } from '../model/filter.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { startProgress } from './progress.ts';
import { addSettings, withStore } from './settings.ts';

const FILTERS: Record<keyof TurnFilter, [value: string, description: string]> = {
  from: ['instant', 'instead of --period: turns from this ISO 8601 instant'],
  to: ['instant', 'instead of --period: turns before this instant'],
  agent: ['name', 'only turns of this agent'],
  environment: ['name', 'only turns in this environment'],
  user: ['id', 'only turns of this user'],
  taskType: ['name', 'only turns of this task type'],
  model: ['name', 'only turns that called this model'],
  status: ['status', 'completed, failed, waiting, running, killed or incomplete'],
  finding: ['kind', 'only turns with this finding, or with any'],
  minCost: ['amount', 'only turns that cost at least this'],
  currency: ['code', 'the currency of --min-cost'],
  tool: ['name', 'only this tool'],
  outcome: ['outcome', 'allow, deny, escalate, would_block, intercepted or checked'],
  rule: ['id', 'only checks by this rule'],
  category: ['name', 'only checks in this category'],
  risk: ['risk', 'read, write or exec'],
  policyVersion: ['version', 'only checks under this policy version'],
  approval: ['outcome', 'approved, rejected, expired or pending'],
};

/** A scan that takes less than this needs no progress line. */
const QUIET_MS = 1000;

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

async function queryOf(command: Command): Promise<DashboardQuery> {
  const { dashboardQuerySchema } = await import('../features/dashboard/api.ts');
  const parsed = dashboardQuerySchema.safeParse(command.opts());
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0];
  throw new UserError(`${flagOf(String(issue?.path[0]))}: ${issue?.message}`);
}

async function printStats(command: Command): Promise<void> {
  const query = await queryOf(command);
  const { readDashboard } = await import('../features/dashboard/read-dashboard.ts');
  const { dashboardText } = await import('../features/dashboard/report/dashboard-text.ts');
  const { TurnScanner } = await import('../store/sql/aggregate/turn-scanner.ts');
  const progress = startProgress('Counting turns');
  const startedMs = Date.now();
  const onProgress = (done: number, total: number): void => {
    if (Date.now() - startedMs > QUIET_MS) progress.update(done, total);
  };
  const dashboard = await withStore(command, (store) =>
    readDashboard(store, new TurnScanner(store.db, { cacheBytes: 0 }), query, { withUsers: true, onProgress }),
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
    .option('--tz <zone>', 'IANA time zone', Intl.DateTimeFormat().resolvedOptions().timeZone);
  for (const [name, [value, description]] of Object.entries(FILTERS))
    command.option(`${flagOf(name)} <${value}>`, description);
  command
    .option('--limit <rows>', 'the most rows in each list', '10')
    .option('--json', 'print what GET /api/v1/dashboard answers');
  return addSettings(command).action(() => printStats(command));
}
