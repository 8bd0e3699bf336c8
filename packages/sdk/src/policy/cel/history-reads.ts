import type { Binary } from './operators.ts';
import { COMPARISONS, overHistory } from './partly-known.ts';
import type { Question, Run, Tracer } from './run.ts';
import type { Expr } from './syntax.ts';

export const TRACERS: readonly Tracer[] = ['origin', 'untrusted'];
export type HistoryName = 'request' | 'calls' | Tracer;

export const isTracer = (name: string): name is Tracer => TRACERS.includes(name as Tracer);

interface Mark {
  open: number;
  traces: number;
}

const ANSWERING = new Set([...COMPARISONS, 'size', 'matches', 'contains', 'startsWith', 'endsWith']);

function givesAnswer({ exprKind: { case: kind, value } }: Expr): boolean {
  if (kind === 'comprehensionExpr') return value.accuInit?.exprKind.case === 'constExpr';
  return kind === 'callExpr' ? ANSWERING.has(value.function) : kind === 'selectExpr' && value.testOnly;
}

/** Follows what an expression reads of the history as it is compiled, and makes questions of its smallest such parts. */
export class HistoryReads {
  readonly names = new Set<HistoryName>();
  /** The reads that no question holds yet. */
  #open = 0;
  #traces = 0;
  #lastTrace: Expr | undefined;
  #loops = 0;

  add(name: HistoryName, expr: Expr): void {
    this.names.add(name);
    this.#open++;
    if (!isTracer(name)) return;
    this.#traces++;
    this.#lastTrace = expr;
  }

  /** Where the reading stands, to be taken before a node is compiled. */
  mark(): Mark {
    return { open: this.#open, traces: this.#traces };
  }

  /** A compiled node, as a question if it is one. */
  asked(expr: Expr, run: Run, { open, traces }: Mark, describe: () => Pick<Question, 'text' | 'call'>): Run {
    if (this.#open === open || this.#loops > 0 || !(expr === this.#lastTrace || givesAnswer(expr))) return run;
    this.#open = open;
    const question = { ...describe(), traces: this.#traces > traces, run };
    return (scope) => scope.history.answer(question, scope);
  }

  /** Compiles a macro. One that goes over the history is a single question, and not one for each item. */
  loop<Body>(compileRange: () => Run, compileBody: () => Body): [Run, Body] {
    const open = this.#open;
    const range = compileRange();
    const depth = this.#open > open ? 1 : 0;
    this.#loops += depth;
    const body = compileBody();
    this.#loops -= depth;
    return [range, body];
  }

  /** An expression that has read no history keeps the plain operator, and its speed. */
  operator(name: string, plain: Binary | undefined): Binary | undefined {
    const mayMeetHistory = plain && this.names.size > 0 && COMPARISONS.has(name);
    return mayMeetHistory ? overHistory(name, plain, this.#loops > 0 || this.#open > 0) : plain;
  }
}
