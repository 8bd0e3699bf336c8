import { Command } from 'commander';
import { JOBS } from '../features/backtest/jobs.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { storedFilter } from '../pipeline/redact/stored-filter.ts';
import { findSessionId } from '../store/read-traces.ts';
import { parseCount } from './flag-values.ts';
import { pauseCommand, resumeCommand } from './managed/pause.ts';
import { publishCommand, pullCommand, rollbackCommand } from './managed/publish.ts';
import { addTrafficOptions, filterOf, type TrafficOptions, withScanner } from './policy-traffic.ts';
import { readText } from './read-text.ts';
import { addSettings, withHost } from './settings.ts';

interface TestOptions extends TrafficOptions {
  baseline?: string;
  session?: string;
  examples: number;
  json?: boolean;
}

function testCommand(): Command {
  const command = addTrafficOptions(new Command('test'))
    .description('show what a candidate policy would have changed in recorded traffic')
    .argument('<file>', 'the policy, in YAML or JSON')
    .option('--baseline <version>', 'compare with this version, or with "recorded" (default: the version in force)')
    .option('--policy-version <version>', 'only verdicts that this version gave')
    .option('--session <id>', 'also report on this session by itself')
    .option('--examples <number>', 'replays to link for each kind of change', parseCount, 3)
    .option('--json', 'print the report as JSON');
  return addSettings(command, ['db', 'key_file', 'public_url']).action(async (file: string, options: TestOptions) => {
    const { parsePolicy } = await import('@navlog/sdk/policy');
    const { runBacktest } = await import('../features/backtest/run-backtest.ts');
    const { reportLines } = await import('./policy-report.ts');
    const { source } = parsePolicy(readText(file), { fileName: file });
    const filter = await filterOf(options);
    await withHost(command, async (host) => {
      const { baseline, session, examples } = options;
      const sessionId = session === undefined ? undefined : await findSessionId(host.traces, host.redactor, session);
      if (session !== undefined && sessionId === undefined)
        throw new UserError('No session has the id given with --session.');
      const report = await withScanner(host, async (scanner) => {
        const stored = storedFilter(filter, host.redactor);
        const contest = await scanner.runJob(JOBS.prepareContest, { source, baseline, filter: stored });
        return runBacktest(scanner, { ...contest, filter: stored, sessionId, calls: [], examples });
      });
      const lines = options.json ? JSON.stringify(report, null, 2).split('\n') : reportLines(report, host.config);
      console.log(lines.map(terminalText).join('\n'));
    });
  });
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
    .description('back-test, check, draft or publish a policy, and pause a tool or an agent')
    .addCommand(testCommand())
    .addCommand(checkCommand())
    .addCommand(suggestCommand())
    .addCommand(publishCommand())
    .addCommand(rollbackCommand())
    .addCommand(pullCommand())
    .addCommand(pauseCommand())
    .addCommand(resumeCommand());
}
