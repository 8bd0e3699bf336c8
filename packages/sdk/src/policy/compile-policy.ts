import { createHash } from 'node:crypto';
import { instantsOf } from './calendar.ts';
import { type CompileOptions, clauseCompiler, isListed, type Path } from './compile-clause.ts';
import { compileSettings } from './compile-settings.ts';
import { compileValue } from './compile-value.ts';
import { compileTrust } from './history/compile-trust.ts';
import { compileLimits } from './limits/compile-limits.ts';
import { nameTest } from './name-test.ts';
import type { Grant, Limit, Policy, Role, Rule } from './policy.ts';
import type { PolicyData, RuleData } from './schema.ts';

interface Layer {
  rules: Rule[];
  limits: Limit[];
}

export function compilePolicy(data: PolicyData, options: CompileOptions): Policy {
  function compileLayer(own: Pick<PolicyData, 'rules' | 'limits'>, path: Path, under: Layer): Layer {
    const rules = [...under.rules, ...compileRules(own.rules ?? [], [...path, 'rules'], under.limits, data, options)];
    const ruleIds = new Set(rules.map(({ id }) => id));
    const limits = compileLimits(own.limits ?? [], [...path, 'limits'], ruleIds, data, options);
    return { rules, limits: [...under.limits, ...limits] };
  }

  const top = compileLayer(data, [], { rules: [], limits: [] });
  const base = compileSettings(data, {}, top.rules, top.limits);
  const environments = new Map(
    Object.entries(data.environments ?? {}).map(([name, override]) => {
      const { rules, limits } = compileLayer(override, ['environments', name], top);
      return [name, compileSettings(data, override, rules, limits)];
    }),
  );
  const conditions = [base, ...environments.values()]
    .flatMap(({ rules, limits }) => [...rules, ...limits])
    .flatMap(({ condition }) => condition ?? []);
  const read = new Set(conditions.flatMap(({ history }) => [...history]));
  const grants = compileGrants(data, options);
  const tool = compileTools(data, options);
  return {
    version: data.version ?? createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 12),
    source: options.source,
    timezone: data.timezone,
    data,
    functions: [...new Set(conditions.flatMap(({ functions }) => functions))],
    readsHistory: {
      request: read.has('request'),
      calls: read.has('calls'),
      origins: read.has('origin') || read.has('untrusted'),
    },
    tool,
    ...compileTrust(data, tool),
    roles: compileRoles(data, grants),
    grants,
    settings: (environment) => environments.get(environment ?? '') ?? base,
  };
}

function compileTools({ tools }: PolicyData, { report }: CompileOptions): Policy['tool'] {
  if (!tools) return (_, risk) => risk && { risk, dataLevel: undefined, mask: undefined, timeoutMs: undefined };
  const byName = new Map(
    Object.entries(tools).map(([name, { risk, data_level, mask, timeout, value, untrusted }]) => [
      name,
      {
        risk,
        dataLevel: data_level,
        mask,
        timeoutMs: timeout,
        untrusted,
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

function compileRules(
  rules: RuleData[],
  parent: Path,
  limits: Limit[],
  data: PolicyData,
  options: CompileOptions,
): Rule[] {
  const ids = new Set<string>();
  const compileClause = clauseCompiler(data, options);
  return rules.map((rule, index) => {
    const report = (key: string, problem: string): void => options.report([...parent, index, key], problem);
    if (ids.has(rule.id)) report('id', `Another rule has the id "${rule.id}"`);
    if (limits.some(({ id }) => id === rule.id)) report('id', `A limit has the id "${rule.id}" too`);
    ids.add(rule.id);
    if (rule.tool && rule.stage !== 'tool') report('tool', `A rule at the ${rule.stage} stage takes no tool`);
    return { ...rule, condition: compileClause(rule, report) };
  });
}
