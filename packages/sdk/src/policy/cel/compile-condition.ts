import { unparse } from '@bufbuild/cel';
import { compileList, compileMap, spoilerOf } from './containers.ts';
import { type HistoryName, HistoryReads, isTracer } from './history-reads.ts';
import { aritiesOf, TYPES } from './library.ts';
import { type Cell, loopOver } from './loop.ts';
import { isMap, lookUp } from './maps.ts';
import { asGap, BINARY, not } from './operators.ts';
import { HAS_TAKES_A_FIELD, parseCondition } from './parse-condition.ts';
import { accumulate, conditional, logical, oncePerScope, type Run } from './run.ts';
import { standardCall } from './standard-call.ts';
import { constantOf, dottedName, type Expr, type Node } from './syntax.ts';
import { toJsonValue } from './to-json-value.ts';
import { Fault, Gap, otherKeysOf, passOn, typeName } from './value.ts';

/** `.args`, and not `.filter(`, which is where a macro's own uses of its variable are placed. */
const LEADING_DOT = /^\.\s*\w+\b(?!\s*\()/;

export interface Condition {
  /** True, false or a gap. */
  run: Run;
  /** The application functions that it calls. */
  functions: string[];
  history: ReadonlySet<HistoryName>;
}

/** The readers of paths such as `args.amount`. The rules of a policy share them, so a check reads each path once. */
export type Paths = Map<string, Run>;

/** An expression that must give true or false. `own` names the application's functions, where they are known. */
export function compileCondition(
  source: string,
  variables: readonly string[],
  paths: Paths = new Map(),
  own?: readonly string[],
): Condition {
  const { run, ...uses } = compileExpression(source, variables, paths, BINARY, own);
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
export function compileExpression(
  source: string,
  variables: readonly string[],
  paths: Paths,
  operators: typeof BINARY,
  own?: readonly string[],
): Condition {
  const parsed = parseCondition(source);
  const functions = new Set<string>();
  const cells: Cell[] = [];
  const history = new HistoryReads();
  const written = (expr: Expr): string => unparse({ ...parsed, expr });

  /** A result is filed under the call as written, which redaction leaves alone, and never under argument values. */
  function describe(expr: Expr): { text: string; call(): string } {
    const [text, loops] = [written(expr), cells.filter(({ loop }) => loop)];
    return {
      text,
      call: () => text + loops.map(({ name, loop }) => ` for ${name} in ${loop?.range}[${loop?.index}]`).join(''),
    };
  }

  function compile(expr: Expr | undefined): Run {
    if (!expr) throw new Error('The expression is incomplete');
    const before = history.mark();
    return history.asked(expr, compileNode(expr), before, describe);
  }

  function compileNode(expr: Expr): Run {
    switch (expr.exprKind.case) {
      case 'constExpr': {
        const value = constantOf(expr.exprKind.value);
        return () => value;
      }
      case 'identExpr':
        return compileName(expr.exprKind.value.name, expr);
      case 'selectExpr': {
        const type = TYPES.get(dottedName(expr) ?? '');
        return type ? () => type : compileSelect(expr.exprKind.value, written(expr));
      }
      case 'callExpr':
        return compileCall(expr.exprKind.value, expr);
      case 'listExpr':
        return compileList(expr.exprKind.value.elements, compile);
      case 'structExpr':
        return compileMap(expr.exprKind.value, compile);
      case 'comprehensionExpr':
        return compileLoop(expr.exprKind.value);
      default:
        throw new Error('The expression is incomplete');
    }
  }

  function compileName(name: string, expr: Expr): Run {
    const cell = cells.findLast((candidate) => candidate.name === name);
    // `.args` looks past a macro's variable, and the parser drops the dot.
    if (cell?.loop && LEADING_DOT.test(source.slice(parsed.sourceInfo?.positions[String(expr.id)]))) {
      throw new Error(`A macro's variable hides ".${name}". Give the variable another name`);
    }
    if (cell) return () => cell.value;
    if (variables.includes(name) && (name === 'request' || name === 'calls')) {
      history.add(name, expr);
      return shared(name, (scope) => scope.history[name]);
    }
    if (variables.includes(name)) return shared(name, (scope) => scope.variable(name));
    const type = TYPES.get(name);
    if (type) return () => type;
    throw new Error(`Unknown name "${name}". A condition here can use ${variables.join(', ')}`);
  }

  function compileSelect({ operand, field, testOnly }: Node<'selectExpr'>, path: string): Run {
    const owner = compile(operand);
    const ownerPath = written(operand as Expr);
    const absent = testOnly ? false : new Fault(`${path} is missing`);
    const read: Run = (scope) => {
      const value = owner(scope);
      if (value instanceof Gap) return passOn(value);
      if (!isMap(value)) return new Fault(`${ownerPath} is ${typeName(value)}, not a map`);
      const found = lookUp(value, field);
      return found === undefined ? (otherKeysOf(value) ?? absent) : testOnly || found;
    };
    return paths.get(ownerPath) === owner ? shared(path, read) : read;
  }

  function shared(path: string, read: Run): Run {
    const run = paths.get(path) ?? oncePerScope(read);
    paths.set(path, run);
    return run;
  }

  function compileCall(node: Node<'callExpr'>, expr: Expr): Run {
    const { function: name, target, args } = node;
    const qualified = `${dottedName(target)}.${name}`;
    if (aritiesOf(qualified, false).length > 0)
      return compileCall({ ...node, function: qualified, target: undefined }, expr);
    const operands = target ? [target, ...args] : args;
    const runs = operands.map(compile);
    const [first, second, third] = runs as [Run, Run, Run];
    if (name === '_&&_' || name === '_||_') return runs.reduce((left, right) => logical(name === '_||_', left, right));
    if (name === '!_') return (scope) => not(first(scope));
    if (name === '@not_strictly_false') return (scope) => first(scope) !== false;
    if (name === '_?_:_') return conditional(first, second, third);
    if (name === '_+_' && isAccumulator(operands[0])) return accumulate(first, second);

    const arities = aritiesOf(name, target !== undefined);
    if (arities.length === 0 && name !== '_[_]') {
      if (target) throw new Error(`Unknown method "${name}"`);
      return compileOwnCall(name, runs, expr);
    }
    if (arities.length > 0 && !arities.includes(args.length)) {
      throw new Error(`The number of arguments of ${name} must be ${arities.join(' or ')}, not ${args.length}`);
    }
    return standardCall(node, runs, history.operator(name, operators.get(name)));
  }

  /** A function that CEL does not have: the application's, or else `origin` or `untrusted`. */
  function compileOwnCall(name: string, runs: Run[], expr: Expr): Run {
    if (name === 'has') throw new Error(HAS_TAKES_A_FIELD);
    const { call } = describe(expr);
    const ofApplication: Run = (scope) => {
      const args = runs.map((run) => toJsonValue(run(scope)));
      return spoilerOf(args) ?? scope.result(call(), name, args);
    };
    const [operand] = runs;
    if (isTracer(name) && variables.includes('calls') && !own?.includes(name)) {
      if (operand && runs.length === 1) {
        history.add(name, expr);
        return (scope) =>
          !own && scope.history.isReplaced(name) ? ofApplication(scope) : scope.history.trace(name, operand(scope));
      }
      if (own) throw new Error(`The number of arguments of ${name} must be 1, not ${runs.length}`);
    }
    functions.add(name);
    return ofApplication;
  }

  function compileLoop(node: Node<'comprehensionExpr'>): Run {
    const total: Cell = { name: node.accuVar, value: null };
    const item = { name: node.iterVar, value: null, loop: { range: written(node.iterRange as Expr), index: 0 } };
    const [range, body] = history.loop(
      () => compile(node.iterRange),
      () => {
        const initial = compile(node.accuInit);
        cells.push(total, item);
        const [goesOn, step, result] = [compile(node.loopCondition), compile(node.loopStep), compile(node.result)];
        cells.length -= 2;
        return { initial, goesOn, step, result };
      },
    );
    return loopOver(range, { total, item, ...body });
  }

  function isAccumulator(expr: Expr | undefined): boolean {
    return expr?.exprKind.case === 'identExpr' && expr.exprKind.value.name === cells.at(-2)?.name;
  }

  const run = compile(parsed.expr);
  return { run, functions: [...functions], history: history.names };
}
