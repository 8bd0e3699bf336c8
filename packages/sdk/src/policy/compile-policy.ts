import { createHash } from 'node:crypto';
import { instantsOf } from './calendar.ts';
import { type Condition, compileCondition, type Paths } from './cel/compile-condition.ts';
import { compileSettings } from './compile-settings.ts';
import { compileValue } from './compile-value.ts';
import { nameTest } from './name-test.ts';
import type { Grant, Policy, Role, Rule } from './policy.ts';
import type { PolicyData, RuleData } from './schema.ts';
import { VARIABLES } from './scope.ts';

type Path = (string | number)[];

export interface CompileOptions {
  source: string;
  /** When given, a call of any other function is a mistake. */
  functions: readonly string[] | undefined;
  /** Told of each mistake that the schema alone cannot see. The policy is then of no use. */
  report(path: Path, problem: string): void;
}

export function compilePolicy(data: PolicyData, options: CompileOptions): Policy {
  const rules = compileRules(data.rules ?? [], ['rules'], data, options);
  const base = compileSettings(data, {}, rules);
  const environments = new Map(
    Object.entries(data.environments ?? {}).map(([name, override]) => {
      const own = compileRules(override.rules ?? [], ['environments', name, 'rules'], data, options);
      return [name, compileSettings(data, override, [...rules, ...own])];
    }),
  );
  const everyRule = [base, ...environments.values()].flatMap((settings) => settings.rules);
  const grants = compileGrants(data, options);
  return {
    version: data.version ?? createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 12),
    source: options.source,
    timezone: data.timezone,
    data,
    functions: [...new Set(everyRule.flatMap((rule) => rule.condition?.functions ?? []))],
    tool: compileTools(data, options),
    roles: compileRoles(data, grants),
    grants,
    settings: (environment) => environments.get(environment ?? '') ?? base,
  };
}

function compileTools({ tools }: PolicyData, { report }: CompileOptions): Policy['tool'] {
  if (!tools) return (_, risk) => risk && { risk, dataLevel: undefined, mask: undefined, timeoutMs: undefined };
  const byName = new Map(
    Object.entries(tools).map(([name, { risk, data_level, mask, timeout, value }]) => [
      name,
      {
        risk,
        dataLevel: data_level,
        mask,
        timeoutMs: timeout,
        value: value && compileValue(value, (key, problem) => report(['tools', name, 'value', key], problem)),
      },
    ]),
  );
  const wildcards = [...byName]
    .filter(([name]) => name.includes('*'))
    .map(([name, settings]) => ({ covers: nameTest([name]), settings }));
  return (name) => byName.get(name) ?? wildcards.find(({ covers }) => covers(name))?.settings;
}

function compileGrants(data: PolicyData, { report }: CompileOptions): Grant[] {
  return (data.grants ?? []).map(({ role, tool, expires, reason }, index) => {
    if (!Object.hasOwn(data.roles ?? {}, role)) report(['grants', index, 'role'], `No role is named "${role}"`);
    if (!isListed(tool, data)) report(['grants', index, 'tool'], `"${tool}" is not listed under tools`);
    const [expiresAtMs = Number.NaN, ...others] = instantsOf(expires, data.timezone);
    if (others.length > 0 || Number.isNaN(expiresAtMs))
      report(['grants', index, 'expires'], `The clocks of ${data.timezone} skip or repeat this time. Add its offset`);
    return { role, tool, expiresAtMs, reason, covers: nameTest([tool]) };
  });
}

function compileRoles({ roles }: PolicyData, grants: Grant[]): Policy['roles'] {
  if (!roles) return undefined;
  return new Map(
    Object.entries(roles).map(([name, role]): [string, Role] => [
      name,
      {
        allows: nameTest(role.allowed_tools ?? ['*']),
        denies: nameTest(role.denied_tools ?? []),
        dataLevel: role.data_level,
        grants: grants.filter((grant) => grant.role === name),
      },
    ]),
  );
}

function compileRules(rules: RuleData[], parent: Path, data: PolicyData, options: CompileOptions): Rule[] {
  const ids = new Set<string>();
  const paths: Paths = new Map();
  return rules.map((rule, index) => {
    const report = (key: string, problem: string): void => options.report([...parent, index, key], problem);
    if (ids.has(rule.id)) report('id', `Another rule has the id "${rule.id}"`);
    ids.add(rule.id);
    if (rule.tool && rule.stage !== 'tool') report('tool', `A rule at the ${rule.stage} stage takes no tool`);
    // A misspelt name would leave the real tool without its rule.
    const stranger = rule.tool?.find((tool) => !isListed(tool, data));
    if (stranger) report('tool', `"${stranger}" is not listed under tools`);

    let condition: Condition | undefined;
    try {
      condition = rule.when === undefined ? undefined : compileCondition(rule.when, VARIABLES[rule.stage], paths);
    } catch (error) {
      report('when', (error as Error).message.replace(/^<input>:\d+:(\d+): /, 'Bad condition at column $1: '));
    }
    const missing = condition?.functions.find((name) => options.functions && !options.functions.includes(name));
    if (missing) report('when', `Unknown function "${missing}". Pass it to init in functions`);
    return { ...rule, condition };
  });
}

function isListed(tool: string, { tools }: PolicyData): boolean {
  if (!tools || tool.includes('*') || Object.hasOwn(tools, tool)) return true;
  return nameTest(Object.keys(tools))(tool);
}
