import { problemOf } from '../cel/parse-condition.ts';
import { type CompileOptions, clauseCompiler, type Path } from '../compile-clause.ts';
import { nameTest } from '../name-test.ts';
import type { Limit } from '../policy.ts';
import type { PolicyData } from '../schema.ts';
import { fromUnits, toUnits } from './amount.ts';
import { compileSum } from './compile-sum.ts';
import type { LimitData } from './limit-schema.ts';

/** `ruleIds` are those of the rules that are in force with them, since a verdict names either by its id alone. */
export function compileLimits(
  limits: LimitData[],
  parent: Path,
  ruleIds: ReadonlySet<string>,
  data: PolicyData,
  options: CompileOptions,
): Limit[] {
  const ids = new Set<string>();
  const compileClause = clauseCompiler(data, options);
  return limits.map(({ window, max, ...limit }, index) => {
    const report = (key: string, problem: string): void => options.report([...parent, index, key], problem);
    if (ids.has(limit.id)) report('id', `Another limit has the id "${limit.id}"`);
    if (ruleIds.has(limit.id)) report('id', `A rule has the id "${limit.id}" too`);
    ids.add(limit.id);
    if (window === undefined && limit.per !== 'session')
      report('window', `A limit per ${limit.per} needs a window, such as 24h`);
    if (limit.sum === undefined && !Number.isInteger(max))
      report('max', 'With no sum a limit counts calls, so max must be a whole number');

    let amountOf: Limit['amountOf'] = () => '1';
    try {
      if (limit.sum !== undefined) amountOf = compileSum(limit.sum);
    } catch (error) {
      report('sum', problemOf(error, 'expression'));
    }
    return {
      ...limit,
      windowMs: window ?? null,
      max: fromUnits(toUnits(String(max))),
      covers: nameTest(limit.tool ?? ['*']),
      condition: compileClause({ ...limit, stage: 'tool' }, report),
      amountOf,
    };
  });
}
