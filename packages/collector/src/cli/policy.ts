import { readFileSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import type { TrafficFilter } from '../features/backtest/api.ts';
import type { Scanner } from '../features/backtest/traffic/scan-traffic.ts';
import type { Host } from '../host/host.ts';
import { DECLARED } from '../model/dimensions.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { storedFilter } from '../pipeline/redact/stored-filter.ts';
import { FEATURES } from '../server/features.ts';
import { findSessionId } from '../store/read-traces.ts';
import { addFilterFlags, parseFlags } from './filter-flags.ts';
import { withProgress } from './progress.ts';
import { addSettings, withHost } from './settings.ts';

interface TrafficOptions {
  since: string;
  until?: string;
}

function addTrafficOptions(command: Command): Command {
  return addFilterFlags(command, DECLARED)
    .option('--since <when>', 'a duration back from now such as 30d, a date, or an ISO 8601 instant', '30d')
    .option('--until <when>', 'the same for the end, which is left out (default: no end)');
}

async function filterOf({ since, until, ...options }: TrafficOptions): Promise<TrafficFilter> {
  const [{ durationSchema }, { DateTime }] = await Promise.all([import('@navlog/sdk/policy'), import('luxon')]);
  const instantOf = (flag: string, when: string): string => {
    const agoMs = durationSchema.safeParse(when).data;
    const ms =
      agoMs === undefined
        ? /^\d{4}-/.test(when)
          ? DateTime.fromISO(when).toMillis()
          : Number.NaN
        : Math.max(0, Date.now() - agoMs);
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

async function withScanner<T>(host: Host, scan: (scanner: Scanner) => Promise<T>): Promise<T> {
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

function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UserError(
      `Cannot read ${file}: ${code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'save it as UTF-8' : message}`,
    );
  }
}

function parseCount(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

function testCommand(): Command {
  const command = addTrafficOptions(new Command('test'))
    .description('show what a candidate policy would have changed in recorded traffic')
    .argument('<file>', 'the policy, in YAML or JSON')
    .option('--policy-version <version>', 'only verdicts that this version gave')
    .option('--session <id>', 'also report on this session by itself')
    .option('--examples <number>', 'replays to link for each kind of change', parseCount, 3)
    .option('--json', 'print the report as JSON');
  return addSettings(command, ['db', 'key_file', 'public_url']).action(
    async (file: string, options: TrafficOptions & { session?: string; examples: number; json?: boolean }) => {
      const { parsePolicy } = await import('@navlog/sdk/policy');
      const { runBacktest } = await import('../features/backtest/compare/run-backtest.ts');
      const { reportLines } = await import('./policy-report.ts');
      const { source } = parsePolicy(readText(file), { fileName: file });
      const filter = await filterOf(options);
      await withHost(command, async (host) => {
        const { session, examples } = options;
        const sessionId = session === undefined ? undefined : await findSessionId(host.traces, host.redactor, session);
        if (session !== undefined && sessionId === undefined)
          throw new UserError('No session has the id given with --session.');
        const report = await withScanner(host, (scanner) =>
          runBacktest(scanner, { source, filter: storedFilter(filter, host.redactor), sessionId, examples }),
        );
        console.log(
          options.json
            ? JSON.stringify(report, null, 2)
            : reportLines(report, host.config).map(terminalText).join('\n'),
        );
      });
    },
  );
}

function checkCommand(): Command {
  return new Command('check')
    .description('check a policy file, and run a set of cases against it; exits 1 if any fails')
    .argument('<file>', 'the policy, in YAML or JSON')
    .option('--cases <files...>', 'lists of calls with the outcome that each must get')
    .action(async (file: string, options: { cases?: string[] }) => {
      const { parsePolicy } = await import('@navlog/sdk/policy');
      const { parseCases } = await import('../features/backtest/cases/case-file.ts');
      const { checkCase } = await import('../features/backtest/cases/check-case.ts');
      const policy = parsePolicy(readText(file), { fileName: file });
      if (!options.cases) return console.log(terminalText(`${file} is a valid policy, version ${policy.version}.`));
      const results = options.cases.flatMap((name) =>
        parseCases(readText(name), name).map((given, index) => ({
          title: `${name}, case ${index + 1}${given.name ? ` (${given.name})` : ''}`,
          failure: checkCase(policy, given, Date.now()),
        })),
      );
      const failed = results.filter(({ failure }) => failure);
      for (const { title, failure } of failed) console.log(terminalText(`FAIL ${title}: ${failure}`));
      console.log(`${results.length - failed.length} passed, ${failed.length} failed`);
      if (failed.length > 0) process.exitCode = 1;
    });
}

function suggestCommand(): Command {
  const command = addTrafficOptions(new Command('suggest')).description(
    'print a least-privilege policy drafted from recorded traffic',
  );
  return addSettings(command).action(async (options: TrafficOptions) => {
    const { suggestPolicy } = await import('../features/backtest/suggest/suggest-policy.ts');
    const filter = await filterOf(options);
    process.stdout.write(
      await withHost(command, (host) =>
        withScanner(host, (scanner) => suggestPolicy(scanner, storedFilter(filter, host.redactor))),
      ),
    );
  });
}

export function policyCommand(): Command {
  return new Command('policy')
    .description('back-test, check or draft a policy')
    .addCommand(testCommand())
    .addCommand(checkCommand())
    .addCommand(suggestCommand());
}
