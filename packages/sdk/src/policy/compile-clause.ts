import type { Paths } from './cel/compilation.ts';
import { type Condition, compileCondition } from './cel/compile-condition.ts';
import { problemOf } from './cel/parse-condition.ts';
import { canDistrust } from './history/compile-trust.ts';
import { nameTest } from './name-test.ts';
import type { PolicyData, RuleData } from './schema.ts';
import { VARIABLES } from './scope.ts';

export type Path = (string | number)[];

export interface CompileOptions {
  source: string;
  /** When given, a call of any other function is a mistake. */
  functions: readonly string[] | undefined;
  /** Told of each mistake that the schema alone cannot see. The policy is then of no use. */
  report(path: Path, problem: string): void;
}

/** The part of a rule or a limit that says which calls it is about. */
type Clause = Pick<RuleData, 'stage' | 'tool' | 'when'>;
type Report = (key: string, problem: string) => void;

const NOTHING_UNTRUSTED =
  'untrusted() can never be true, since this policy trusts every source. Mark a tool or a source with untrusted: true';

/** Checks the clauses of one list, and gives the condition of each. */
export function clauseCompiler(
  data: PolicyData,
  { functions }: CompileOptions,
): (clause: Clause, report: Report) => Condition | undefined {
  const paths: Paths = new Map();
  return ({ stage, tool, when }, report) => {
    // A misspelt name would leave the real tool without its rule.
    const checkListed = (key: string, names: string[] = []): void => {
      const stranger = names.find((name) => !isListed(name, data));
      if (stranger) report(key, `"${stranger}" is not listed under tools`);
    };
    checkListed('tool', tool);
    if (when === undefined) return undefined;
    try {
      const condition = compileCondition(when, VARIABLES[stage], paths, functions);
      const missing = condition.functions.find((name) => functions && !functions.includes(name));
      if (missing) report('when', `Unknown function "${missing}". Pass it to init in functions`);
      if (condition.history.has('untrusted') && !canDistrust(data)) report('when', NOTHING_UNTRUSTED);
      checkListed('when', condition.tools);
      return condition;
    } catch (error) {
      report('when', problemOf(error, 'condition'));
      return undefined;
    }
  };
}

export function isListed(tool: string, { tools }: PolicyData): boolean {
  if (!tools || tool.includes('*') || Object.hasOwn(tools, tool)) return true;
  return nameTest(Object.keys(tools))(tool);
}
