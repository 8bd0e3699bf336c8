import type { Paths, Vocabulary } from './compilation.ts';
import { Compiler } from './compiler.ts';
import type { HistoryName } from './history-reads.ts';
import { asGap, BINARY } from './operators.ts';
import type { Run } from './run.ts';

export interface Condition {
  /** True, false or a gap. */
  run: Run;
  /** The application functions that it calls. */
  functions: string[];
  history: ReadonlySet<HistoryName>;
  /** The tools that it looks for among the earlier calls. */
  tools: string[];
}

/** An expression that must give true or false. `own` names the application's functions, where they are known. */
export function compileCondition(
  source: string,
  variables: readonly string[],
  paths: Paths = new Map(),
  own?: readonly string[],
): Condition {
  const { run, ...uses } = compileExpression(source, { variables, paths, operators: BINARY, own });
  return {
    run: (scope) => {
      const value = run(scope);
      return typeof value === 'boolean' ? value : asGap(value);
    },
    ...uses,
  };
}

/**
 * Turns a CEL expression into closures. The library parses it and supplies most standard functions. Its own
 * interpreter is not used, since it has no notion of an unknown value and searches the overloads at every operator.
 *
 * @throws {Error} on bad syntax, a bad pattern, or a name that is not among `variables`
 */
export function compileExpression(source: string, vocabulary: Vocabulary): Condition {
  const compiler = new Compiler(source, vocabulary);
  const run = compiler.compile(compiler.root);
  return { run, functions: [...compiler.functions], history: compiler.history.names, tools: compiler.tools };
}
