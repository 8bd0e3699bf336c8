import type { Outcome } from '../conventions.ts';
import { nameTest } from './name-test.ts';
import type { Limit, Rule, Settings } from './policy.ts';
import type { PolicyData } from './schema.ts';

type Layer = Pick<PolicyData, 'mode' | 'risk' | 'budgets' | 'approvals'>;

export const STRICTNESS: Record<Outcome, number> = { allow: 0, escalate: 1, deny: 2 };
const MAX_CACHED_TOOLS = 10_000;

/** Lays an environment over the top level. Of two rules or limits with one id, the later stands. */
export function compileSettings(base: Layer, override: Layer, allRules: Rule[], allLimits: Limit[]): Settings {
  const rules = lastById(allRules);
  const strictestFirst = rules.toSorted((a, b) => STRICTNESS[b.outcome] - STRICTNESS[a.outcome]);
  const atStage = (stage: Rule['stage']): Rule[] => strictestFirst.filter((rule) => rule.stage === stage);
  const textRules = { input: atStage('input'), output: atStage('output') };
  const toolRules = atStage('tool').map((rule) => ({ rule, covers: nameTest(rule.tool ?? ['*']) }));
  const byTool = new Map<string, Rule[]>();
  const { read, write, exec } = merge(base.risk, override.risk);
  const approvals = merge(base.approvals, override.approvals);
  const approvers = merge(base.approvals?.approvers, override.approvals?.approvers);

  return {
    mode: override.mode ?? base.mode ?? 'enforce',
    risk: { read: read ?? 'allow', write: write ?? 'escalate', exec: exec ?? 'deny' },
    rules,
    rulesFor(stage, tool) {
      if (stage !== 'tool') return textRules[stage];
      const cached = byTool.get(tool);
      if (cached) return cached;
      const found = toolRules.filter(({ covers }) => covers(tool)).map(({ rule }) => rule);
      if (byTool.size < MAX_CACHED_TOOLS) byTool.set(tool, found);
      return found;
    },
    limits: lastById(allLimits),
    budgets: {
      turn: merge(base.budgets?.turn, override.budgets?.turn),
      session: merge(base.budgets?.session, override.budgets?.session),
      day: merge(base.budgets?.day, override.budgets?.day),
    },
    approvals: {
      timeoutMs: approvals.timeout ?? 15 * 60_000,
      sample: approvals.sample ?? 0,
      approvers: { read: approvers.read ?? 1, write: approvers.write ?? 1, exec: approvers.exec ?? 1 },
    },
  };
}

function lastById<Item extends { id: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

function merge<Section extends object>(base: Section | undefined, override: Section | undefined): Partial<Section> {
  const given = Object.entries(override ?? {}).filter(([, value]) => value !== undefined);
  return { ...base, ...(Object.fromEntries(given) as Partial<Section>) };
}
