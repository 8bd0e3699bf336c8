import { celUint, type parse } from '@bufbuild/cel';
import type { Value } from './value.ts';

export type Expr = ReturnType<typeof parse>['expr'];
export type Node<Case> = Extract<Expr['exprKind'], { case: Case }>['value'];

/**
 * An int may have any length, so that a condition can name a long id.
 *
 * @throws {Error} for a uint or a double that is out of range
 */
export function constantOf({ constantKind: { case: kind, value } }: Node<'constExpr'>): Value {
  if (kind === 'uint64Value' ? value >= 2n ** 64n : kind === 'doubleValue' && !Number.isFinite(value)) {
    throw new Error(`A number is too large for a ${kind === 'uint64Value' ? 'uint' : 'double'}`);
  }
  if (kind === 'nullValue') return null;
  return kind === 'uint64Value' ? celUint(value) : value;
}

/** `google.protobuf.Duration` parses as fields of `google`. This gives such a chain back as one name. */
export function dottedName(expr: Expr | undefined): string | undefined {
  if (expr?.exprKind.case === 'identExpr') return expr.exprKind.value.name;
  if (expr?.exprKind.case !== 'selectExpr' || expr.exprKind.value.testOnly) return undefined;
  const owner = dottedName(expr.exprKind.value.operand);
  return owner && `${owner}.${expr.exprKind.value.field}`;
}
