import { unparse } from '@bufbuild/cel';
import type { Compilation, Vocabulary } from './compilation.ts';
import { compileCall } from './compile-call.ts';
import { compileList, compileMap } from './containers.ts';
import { checkCallField } from './history-names.ts';
import { HistoryReads } from './history-reads.ts';
import { TYPES } from './library.ts';
import { type Cell, loopOver } from './loop.ts';
import { isMap, lookUp } from './maps.ts';
import { parseCondition } from './parse-condition.ts';
import { oncePerScope, type Question, type Run } from './run.ts';
import { constantOf, dottedName, type Expr, type Node } from './syntax.ts';
import { Fault, Gap, otherKeysOf, passOn, typeName } from './value.ts';

/** `.args`, and not `.filter(`, which is where a macro's own uses of its variable are placed. */
const LEADING_DOT = /^\.\s*\w+\b(?!\s*\()/;

/** Compiles the nodes of one expression, and notes what they use. */
export class Compiler implements Compilation {
  readonly vocabulary: Vocabulary;
  readonly functions = new Set<string>();
  readonly tools: string[] = [];
  readonly history = new HistoryReads();
  readonly #source: string;
  readonly #parsed: ReturnType<typeof parseCondition>;
  readonly #cells: Cell[] = [];

  constructor(source: string, vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
    this.#source = source;
    this.#parsed = parseCondition(source);
  }

  get root(): Expr | undefined {
    return this.#parsed.expr;
  }

  compile(expr: Expr | undefined): Run {
    if (!expr) throw new Error('The expression is incomplete');
    const before = this.history.mark();
    // Each link of a chain such as `a + b + c` is a call, so calls take as little of the stack as they can.
    const run = expr.exprKind.case === 'callExpr' ? compileCall(this, expr.exprKind.value, expr) : this.#other(expr);
    return this.history.asked(expr, run, before, () => this.describe(expr));
  }

  describe(expr: Expr): Pick<Question, 'text' | 'call'> {
    const [text, loops] = [this.#written(expr), this.#cells.filter(({ loop }) => loop)];
    return {
      text,
      call: () => text + loops.map(({ name, loop }) => ` for ${name} in ${loop?.range}[${loop?.index}]`).join(''),
    };
  }

  isAccumulator(expr: Expr | undefined): boolean {
    return expr?.exprKind.case === 'identExpr' && expr.exprKind.value.name === this.#cells.at(-2)?.name;
  }

  isEarlierCall(expr: Expr | undefined): boolean {
    const name = expr?.exprKind.case === 'identExpr' && expr.exprKind.value.name;
    const isCalls = !this.#cells.some((cell) => cell.name === 'calls');
    return isCalls && this.#cells.findLast((cell) => cell.name === name)?.loop?.range === 'calls';
  }

  #written(expr: Expr | undefined): string {
    return unparse({ ...this.#parsed, expr });
  }

  #other(expr: Expr): Run {
    switch (expr.exprKind.case) {
      case 'constExpr': {
        const value = constantOf(expr.exprKind.value);
        return () => value;
      }
      case 'identExpr':
        return this.#name(expr.exprKind.value.name, expr);
      case 'selectExpr': {
        const type = TYPES.get(dottedName(expr) ?? '');
        return type ? () => type : this.#select(expr.exprKind.value, this.#written(expr));
      }
      case 'listExpr':
        return compileList(expr.exprKind.value.elements, (item) => this.compile(item));
      case 'structExpr':
        return compileMap(expr.exprKind.value, (item) => this.compile(item));
      case 'comprehensionExpr':
        return this.#loop(expr.exprKind.value);
      default:
        throw new Error('The expression is incomplete');
    }
  }

  #name(name: string, expr: Expr): Run {
    const { variables } = this.vocabulary;
    const cell = this.#cells.findLast((candidate) => candidate.name === name);
    // `.args` looks past a macro's variable, and the parser drops the dot.
    if (cell?.loop && LEADING_DOT.test(this.#source.slice(this.#parsed.sourceInfo?.positions[String(expr.id)])))
      throw new Error(`A macro's variable hides ".${name}". Give the variable another name`);
    if (cell) return () => cell.value;
    if (variables.includes(name) && (name === 'request' || name === 'calls')) {
      this.history.add(name, expr);
      return this.#shared(name, (scope) => scope.history[name]);
    }
    if (variables.includes(name)) return this.#shared(name, (scope) => scope.variable(name));
    const type = TYPES.get(name);
    if (type) return () => type;
    throw new Error(`Unknown name "${name}". A condition here can use ${variables.join(', ')}`);
  }

  #select(node: Node<'selectExpr'>, path: string): Run {
    checkCallField(this, node);
    const { operand, field, testOnly } = node;
    const owner = this.compile(operand);
    const ownerPath = this.#written(operand);
    const absent = testOnly ? false : new Fault(`${path} is missing`);
    const read: Run = (scope) => {
      const value = owner(scope);
      if (value instanceof Gap) return passOn(value);
      if (!isMap(value)) return new Fault(`${ownerPath} is ${typeName(value)}, not a map`);
      const found = lookUp(value, field);
      return found === undefined ? (otherKeysOf(value) ?? absent) : testOnly || found;
    };
    return this.vocabulary.paths.get(ownerPath) === owner ? this.#shared(path, read) : read;
  }

  #shared(path: string, read: Run): Run {
    const run = this.vocabulary.paths.get(path) ?? oncePerScope(read);
    this.vocabulary.paths.set(path, run);
    return run;
  }

  #loop(node: Node<'comprehensionExpr'>): Run {
    const total: Cell = { name: node.accuVar, value: null };
    const item = { name: node.iterVar, value: null, loop: { range: this.#written(node.iterRange), index: 0 } };
    const [range, body] = this.history.loop(
      () => this.compile(node.iterRange),
      () => {
        const initial = this.compile(node.accuInit);
        this.#cells.push(total, item);
        const goesOn = this.compile(node.loopCondition);
        const [step, result] = [this.compile(node.loopStep), this.compile(node.result)];
        this.#cells.length -= 2;
        return { initial, goesOn, step, result };
      },
    );
    return loopOver(range, { total, item, ...body });
  }
}
