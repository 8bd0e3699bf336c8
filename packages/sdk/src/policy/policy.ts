import type { Outcome, Risk } from '../conventions.ts';
import type { Condition } from './cel/compile-condition.ts';
import type { Valuer } from './compile-value.ts';
import type { Mode, PolicyData, RuleData } from './schema.ts';

export type NameTest = (name: string) => boolean;
export type Budgets = NonNullable<PolicyData['budgets']>;

export interface Rule extends RuleData {
  condition: Condition | undefined;
}

export interface ToolSettings {
  risk: Risk;
  dataLevel: string | undefined;
  mask: string[] | undefined;
  timeoutMs: number | undefined;
  value?: Valuer | undefined;
}

export interface Grant {
  role: string;
  tool: string;
  expiresAtMs: number;
  reason: string | undefined;
  covers: NameTest;
}

export interface Role {
  allows: NameTest;
  denies: NameTest;
  dataLevel: string | undefined;
  grants: Grant[];
}

/** The part of a policy that an environment can change. */
export interface Settings {
  mode: Mode;
  risk: Record<Risk, Outcome>;
  rules: Rule[];
  /** The rules that apply, strictest first and then in the order of the file. */
  rulesFor(stage: RuleData['stage'], tool: string): Rule[];
  budgets: Budgets;
  approvals: { timeoutMs: number; sample: number; approvers: Record<Risk, number> };
}

/** A checked policy, ready to evaluate. */
export interface Policy {
  version: string;
  /** The file's text, or YAML for a policy that was given as an object. */
  source: string;
  timezone: string;
  /** The file's content, with durations in milliseconds. */
  data: PolicyData;
  /** The application functions that its conditions call. */
  functions: string[];
  /** Undefined for an unknown tool. The risk that code declares counts only in a policy that lists no tools. */
  tool(name: string, declaredRisk: Risk | undefined): ToolSettings | undefined;
  /** Undefined when the policy has no roles, and so checks none. */
  roles: Map<string, Role> | undefined;
  grants: Grant[];
  settings(environment: string | null | undefined): Settings;
}
