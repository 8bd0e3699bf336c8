import type { HistoryReads } from './history-reads.ts';
import type { BINARY } from './operators.ts';
import type { Question, Run } from './run.ts';
import type { Expr } from './syntax.ts';

/** The readers of paths such as `args.amount`. The rules of a policy share them, so a check reads each path once. */
export type Paths = Map<string, Run>;

/** What an expression may use. */
export interface Vocabulary {
  variables: readonly string[];
  paths: Paths;
  operators: typeof BINARY;
  /** The application's functions, where they are known. */
  own?: readonly string[] | undefined;
}

/** One expression as it is being compiled, and what it has used so far. */
export interface Compilation {
  readonly vocabulary: Vocabulary;
  readonly functions: Set<string>;
  /** The tools that it looks for among the earlier calls. */
  readonly tools: string[];
  readonly history: HistoryReads;
  compile(expr: Expr | undefined): Run;
  /** A result is filed under the call as written, which redaction leaves alone, and never under argument values. */
  describe(expr: Expr): Pick<Question, 'text' | 'call'>;
  isAccumulator(expr: Expr | undefined): boolean;
  /** Whether this is the variable of a macro over `calls`. */
  isEarlierCall(expr: Expr | undefined): boolean;
}
