import { unparse } from '@bufbuild/cel';
import { aritiesOf, libraryFunction, TYPES } from './library.ts';
import { buildMap, isMap, keysOf, lookUp } from './maps.ts';
import { asGap, BINARY, not } from './operators.ts';
import { HAS_TAKES_A_FIELD, parseCondition } from './parse-condition.ts';
import { compilePattern } from './pattern.ts';
import { accumulate, conditional, logical, oncePerScope, type Run, sizeOf } from './run.ts';
import { constantOf, dottedName, type Expr, type Node } from './syntax.ts';
import { toJsonValue } from './to-json-value.ts';
import { Fault, findGap, Gap, otherKeysOf, passOn, typeName, Unknown, type Value } from './value.ts';

/** `.args`, and not `.filter(`, which is where a macro's own uses of its variable are placed. */
const LEADING_DOT = /^\.\s*\w+\b(?!\s*\()/;

export interface Condition {
  /** True, false or a gap. */
  run: Run;
  /** The application functions that it calls. */
  functions: string[];
}

/** The readers of paths such as `args.amount`. The rules of a policy share them, so a check reads each path once. */
export type Paths = Map<string, Run>;

/** A variable of a macro such as `all`. Conditions run synchronously, so one cell for each serves every run. */
interface Cell {
  name: string;
  value: Value;
  /** For a loop's item: the list as written, and the place in it. */
  loop?: { range: string; index: number };
}

/** An expression that must give true or false. */
export function compileCondition(source: string, variables: readonly string[], paths: Paths = new Map()): Condition {
  const { run, functions } = compileExpression(source, variables, paths, BINARY);
  return {
    run: (scope) => {
      const value = run(scope);
      return typeof value === 'boolean' ? value : asGap(value);
    },
    functions,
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
): { run: Run; functions: string[] } {
  const parsed = parseCondition(source);
  const functions = new Set<string>();
  const cells: Cell[] = [];
  const written = (expr: Expr): string => unparse({ ...parsed, expr });

  function compile(expr: Expr | undefined): Run {
    switch (expr?.exprKind.case) {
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
        return compileList(expr.exprKind.value.elements);
      case 'structExpr':
        return compileMap(expr.exprKind.value);
      case 'comprehensionExpr':
        return compileLoop(expr.exprKind.value);
      default:
        throw new Error('The expression is incomplete');
    }
  }

  function compileName(name: string, { id }: Expr): Run {
    const cell = cells.findLast((candidate) => candidate.name === name);
    // `.args` looks past a macro's variable, and the parser drops the dot.
    if (cell?.loop && LEADING_DOT.test(source.slice(parsed.sourceInfo?.positions[String(id)]))) {
      throw new Error(`A macro's variable hides ".${name}". Give the variable another name`);
    }
    if (cell) return () => cell.value;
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

  function compileList(elements: Expr[]): Run {
    const items = elements.map(compile);
    if (items.length > 0 && elements.every(({ exprKind }) => exprKind.case === 'constExpr')) {
      const list = elements.map(({ exprKind }) => constantOf(exprKind.value as Node<'constExpr'>));
      return () => list;
    }
    return (scope) => {
      const list = items.map((item) => item(scope));
      return list.find(spoilsContainer) ?? list;
    };
  }

  function compileMap({ entries, messageName }: Node<'structExpr'>): Run {
    if (messageName) throw new Error(`A condition cannot build a ${messageName}`);
    const keys = entries.map(({ keyKind }) => compile(keyKind.case === 'mapKey' ? keyKind.value : undefined));
    const values = entries.map(({ value }) => compile(value));
    return (scope) => {
      const names = keys.map((key) => key(scope));
      const items = values.map((value) => value(scope));
      const gap = findGap(names) ?? items.find(spoilsContainer);
      return gap ?? buildMap(names.map((name, index) => [name, items[index]]));
    };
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
      return compileApplicationCall(name, runs, written(expr));
    }
    if (arities.length > 0 && !arities.includes(args.length)) {
      throw new Error(`The number of arguments of ${name} must be ${arities.join(' or ')}, not ${args.length}`);
    }
    if (name === 'size') return sizeOf(first);

    const fixed =
      runs.length === 2 && operands[1]?.exprKind.case === 'constExpr'
        ? constantOf(operands[1].exprKind.value)
        : undefined;
    if (name === 'matches' && typeof fixed === 'string') {
      const matches = compilePattern(fixed);
      return (scope) => matches(first(scope));
    }
    const binary = operators.get(name);
    if (binary && fixed !== undefined) {
      // Most values are doubles, and comparing one with a bigint is slow.
      const right =
        /^_[<>=!]/.test(name) && typeof fixed === 'bigint' && Number.isSafeInteger(Number(fixed))
          ? Number(fixed)
          : fixed;
      return (scope) => binary(first(scope), right);
    }
    if (binary) return (scope) => binary(first(scope), second(scope));
    const call = libraryFunction(name, target !== undefined);
    return (scope) => call(runs.map((run) => run(scope)));
  }

  /** A result is filed under the call as written, which redaction leaves alone, and never under argument values. */
  function compileApplicationCall(name: string, runs: Run[], call: string): Run {
    if (name === 'has') throw new Error(HAS_TAKES_A_FIELD);
    functions.add(name);
    const loops = cells.filter(({ loop }) => loop);
    return (scope) => {
      const args = runs.map((run) => toJsonValue(run(scope)));
      const places = loops.map(({ name, loop }) => ` for ${name} in ${loop?.range}[${loop?.index}]`);
      return args.find(spoilsContainer) ?? scope.result(call + places.join(''), name, args);
    };
  }

  function compileLoop(node: Node<'comprehensionExpr'>): Run {
    const [range, initial] = [compile(node.iterRange), compile(node.accuInit)];
    const loop = { range: written(node.iterRange as Expr), index: 0 };
    const total: Cell = { name: node.accuVar, value: null };
    const item: Cell = { name: node.iterVar, value: null, loop };
    cells.push(total, item);
    const [goesOn, step, result] = [compile(node.loopCondition), compile(node.loopStep), compile(node.result)];
    cells.length -= 2;
    return (scope) => {
      const container = range(scope);
      const items = isMap(container) ? (otherKeysOf(container) ?? keysOf(container)) : container;
      if (items instanceof Gap) return passOn(items);
      if (!Array.isArray(items)) return new Fault(`${loop.range} is ${typeName(items)}, not a list`);
      total.value = initial(scope);
      for (loop.index = 0; loop.index < items.length && goesOn(scope) === true; loop.index++) {
        item.value = items[loop.index];
        total.value = step(scope);
      }
      const value = result(scope);
      total.value = item.value = null;
      return value;
    };
  }

  function isAccumulator(expr: Expr | undefined): boolean {
    return expr?.exprKind.case === 'identExpr' && expr.exprKind.value.name === cells.at(-2)?.name;
  }

  const run = compile(parsed.expr);
  return { run, functions: [...functions] };
}

/** A list may hold a redacted item and still be of use. It may not hold a fault, or a result that is yet to come. */
function spoilsContainer(value: Value): boolean {
  return value instanceof Fault || (value instanceof Unknown && value.pending !== undefined);
}
