import type { Compilation } from './compilation.ts';
import { spoilerOf } from './containers.ts';
import { checkComparedNames } from './history-names.ts';
import { isTracer } from './history-reads.ts';
import { aritiesOf } from './library.ts';
import { not } from './operators.ts';
import { HAS_TAKES_A_FIELD } from './parse-condition.ts';
import { accumulate, conditional, logical, type Run } from './run.ts';
import { standardCall } from './standard-call.ts';
import { dottedName, type Expr, type Node } from './syntax.ts';
import { toJsonValue } from './to-json-value.ts';

/** An operator, a function or a method. */
export function compileCall(compiler: Compilation, node: Node<'callExpr'>, expr: Expr): Run {
  const qualified = `${dottedName(node.target)}.${node.function}`;
  if (aritiesOf(qualified, false).length > 0)
    return compileCall(compiler, { ...node, function: qualified, target: undefined }, expr);
  const runs = node.target ? [compiler.compile(node.target)] : [];
  for (const operand of node.args) runs.push(compiler.compile(operand));
  return callOn(runs, compiler, node, expr);
}

function callOn(runs: Run[], compiler: Compilation, node: Node<'callExpr'>, expr: Expr): Run {
  const { function: name, target, args } = node;
  const [first, second, third] = runs as [Run, Run, Run];
  if (name === '_&&_' || name === '_||_') return runs.reduce((left, right) => logical(name === '_||_', left, right));
  if (name === '!_') return (scope) => not(first(scope));
  if (name === '@not_strictly_false') return (scope) => first(scope) !== false;
  if (name === '_?_:_') return conditional(first, second, third);
  if (name === '_+_' && compiler.isAccumulator(args[0])) return accumulate(first, second);

  checkComparedNames(compiler, node);
  const arities = aritiesOf(name, target !== undefined);
  if (arities.length === 0 && name !== '_[_]') {
    if (target) throw new Error(`Unknown method "${name}"`);
    return ownCall(runs, compiler, name, expr);
  }
  if (arities.length > 0 && !arities.includes(args.length))
    throw new Error(`The number of arguments of ${name} must be ${arities.join(' or ')}, not ${args.length}`);
  return standardCall(node, runs, compiler.history.operator(name, compiler.vocabulary.operators.get(name)));
}

/** A function that CEL does not have: the application's, or else `origin` or `untrusted`. */
function ownCall(runs: Run[], compiler: Compilation, name: string, expr: Expr): Run {
  if (name === 'has') throw new Error(HAS_TAKES_A_FIELD);
  const { variables, own } = compiler.vocabulary;
  const { call } = compiler.describe(expr);
  const ofApplication: Run = (scope) => {
    const args = runs.map((run) => toJsonValue(run(scope)));
    return spoilerOf(args) ?? scope.result(call(), name, args);
  };
  const [operand] = runs;
  if (isTracer(name) && variables.includes('calls') && !own?.includes(name)) {
    if (operand && runs.length === 1) {
      compiler.history.add(name, expr);
      return (scope) =>
        !own && scope.history.isReplaced(name) ? ofApplication(scope) : scope.history.trace(name, operand(scope));
    }
    if (own) throw new Error(`The number of arguments of ${name} must be 1, not ${runs.length}`);
  }
  compiler.functions.add(name);
  return ofApplication;
}
