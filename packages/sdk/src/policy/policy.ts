import type { Outcome, Risk } from '../conventions.ts';
import type { ToolSource } from '../origins/source.ts';
import type { Condition } from './cel/compile-condition.ts';
import type { Scope } from './cel/run.ts';
import type { Gap } from './cel/value.ts';
import type { Valuer } from './compile-value.ts';
import type { Amount } from './limits/amount.ts';
import type { LimitData } from './limits/limit-schema.ts';
import type { Mode, PolicyData, RuleData } from './schema.ts';

export type NameTest = (name: string) => boolean;
export type Budgets = NonNullable<PolicyData['budgets']>;

export interface Rule extends RuleData {
  condition: Condition | undefined;
}

export interface Limit extends Omit<LimitData, 'window' | 'max'> {
  /** Null for the whole of a session, as far back as `MAX_WINDOW_MS`. */
  windowMs: number | null;
  max: Amount;
  covers: NameTest;
  condition: Condition | undefined;
  amountOf(scope: Scope): Amount | Gap;
}

type MarkedSource = Pick<ToolSource, 'via' | 'name'>;

/** Which sources a policy takes for untrusted. */
export interface Trust {
  distrusts(source: MarkedSource): boolean;
  /** What the file itself says of a source. Undefined where a default applies. */
  statedDistrust(source: MarkedSource): boolean | undefined;
  /** Two policies with the same text here distrust the same sources. */
  marks: string;
}

export interface ToolSettings {
  risk: Risk;
  dataLevel: string | undefined;
  mask: string[] | undefined;
  timeoutMs: number | undefined;
  value?: Valuer | undefined;
  untrusted?: boolean | undefined;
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
  limits: Limit[];
  budgets: Budgets;
  approvals: { timeoutMs: number; sample: number; approvers: Record<Risk, number> };
}

/** A checked policy, ready to evaluate. */
export interface Policy extends Trust {
  version: string;
  /** The file's text, or YAML for a policy that was given as an object. */
  source: string;
  timezone: string;
  /** The file's content, with durations in milliseconds. */
  data: PolicyData;
  /** The application functions that its conditions call. */
  functions: string[];
  /** What any of its conditions needs of `Facts.history`. */
  readsHistory: { request: boolean; calls: boolean; origins: boolean };
  /** Undefined for an unknown tool. The risk that code declares counts only in a policy that lists no tools. */
  tool(name: string, declaredRisk: Risk | undefined): ToolSettings | undefined;
  /** Undefined when the policy has no roles, and so checks none. */
  roles: Map<string, Role> | undefined;
  grants: Grant[];
  settings(environment: string | null | undefined): Settings;
}
