import type { Turn, UntrustedValueFacts } from '../../../model/turn.ts';
import { checkAt } from '../traffic/check-at.ts';
import type { Remedy } from './api.ts';
import { argumentsOf, celText, conditionAt } from './argument-paths.ts';

const TESTS = {
  untrusted_value: (value: string): string => `untrusted(${value})`,
  invented_id: (value: string): string => `origin(${value}) == 'none'`,
};

/** A rule for each finding of a turn about where a value came from, unless the call was denied anyway. */
export function originFixes(turn: Turn): Remedy[] {
  return turn.findings.flatMap(({ kind, stepIds, facts }): Remedy[] => {
    if (kind !== 'untrusted_value' && kind !== 'invented_id') return [];
    const check = checkAt(turn, stepIds[0] ?? '');
    const tool = check?.facts.tool;
    if (!check || tool === undefined || (check.verdict?.enforced && check.verdict.outcome === 'deny')) return [];
    const { path, via, source } = facts as UntrustedValueFacts;
    const conditions = [...argumentsOf(check.facts.args)]
      .filter((argument) => argument.path === path)
      .map(({ route }) => conditionAt(route, TESTS[kind]));
    if (conditions.length === 0) return [];
    const condition = conditions.join(' || ');
    // In a rule's list of tools, * stands for any text.
    const when = tool.includes('*') ? `tool == ${celText(tool)} && (${condition})` : condition;
    const shared = { tool, path, when, calls: [{ traceId: turn.traceId, stepId: check.step.id }] };
    return [
      kind === 'invented_id' ? { kind, ...shared } : { kind, ...shared, sources: [{ via, name: source ?? null }] },
    ];
  });
}
