import { libraryFunction } from './library.ts';
import type { Binary } from './operators.ts';
import { compilePattern } from './pattern.ts';
import { type Run, sizeOf } from './run.ts';
import { constantOf, type Node } from './syntax.ts';

/** One of CEL's own functions or operators. `runs` are its operands, and `binary` is ours for it, if there is one. */
export function standardCall(
  { function: name, target, args }: Node<'callExpr'>,
  runs: Run[],
  binary: Binary | undefined,
): Run {
  const [first, second] = runs as [Run, Run];
  if (name === 'size') return sizeOf(first);

  const last = args.at(-1)?.exprKind;
  const fixed = runs.length === 2 && last?.case === 'constExpr' ? constantOf(last.value) : undefined;
  if (name === 'matches' && typeof fixed === 'string') {
    const matches = compilePattern(fixed);
    return (scope) => matches(first(scope));
  }
  if (binary && fixed !== undefined) {
    // Most values are doubles, and comparing one with a bigint is slow.
    const isSmallInt = typeof fixed === 'bigint' && Number.isSafeInteger(Number(fixed));
    const right = isSmallInt && /^_[<>=!]/.test(name) ? Number(fixed) : fixed;
    return (scope) => binary(first(scope), right);
  }
  if (binary) return (scope) => binary(first(scope), second(scope));
  const call = libraryFunction(name, target !== undefined);
  return (scope) => call(runs.map((run) => run(scope)));
}
