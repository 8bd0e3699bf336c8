import { ORIGIN_KINDS } from '../../origins/source.ts';
import type { Compilation } from './compilation.ts';
import { constantOf, type Expr, type Node } from './syntax.ts';

const TESTS_OF_EQUALITY = new Set(['_==_', '_!=_', '@in']);
const CALL_FIELDS = ['tool', 'args'];
/** What a writer may take for an origin. Other text may be the result of an application's own `origin`. */
const LIKE_AN_ORIGIN = new RegExp(`^(?:${ORIGIN_KINDS.join('|')}|untrusted|document|memory)$`, 'i');

function textsIn({ exprKind: { case: kind, value } }: Expr): string[] {
  if (kind === 'listExpr') return value.elements.flatMap(textsIn);
  const constant = kind === 'constExpr' && constantOf(value);
  return typeof constant === 'string' ? [constant] : [];
}

/** @throws {Error} for a field that no earlier call has */
export function checkCallField(compiler: Compilation, { operand, field }: Node<'selectExpr'>): void {
  if (compiler.isEarlierCall(operand) && !CALL_FIELDS.includes(field))
    throw new Error(`An earlier call has no field "${field}", only tool and args`);
}

/**
 * A misspelt name would never be equal, and leave its rule without effect. This notes the tools that are named.
 *
 * @throws {Error} for an origin that there is not
 */
export function checkComparedNames(compiler: Compilation, { function: name, args }: Node<'callExpr'>): void {
  if (!TESTS_OF_EQUALITY.has(name) || compiler.history.names.size === 0) return;
  const texts = args.flatMap(textsIn);
  for (const {
    exprKind: { case: kind, value },
  } of args) {
    if (kind === 'selectExpr' && value.field === 'tool' && compiler.isEarlierCall(value.operand))
      compiler.tools.push(...texts);
    if (kind !== 'callExpr' || value.function !== 'origin' || compiler.functions.has('origin')) continue;
    const strangers = texts.filter((text) => !ORIGIN_KINDS.some((each) => each === text));
    const stranger = strangers.find((text) => compiler.vocabulary.own || LIKE_AN_ORIGIN.test(text));
    if (stranger !== undefined)
      throw new Error(`No origin is named "${stranger}". There are ${ORIGIN_KINDS.join(', ')}; see also untrusted()`);
  }
}
