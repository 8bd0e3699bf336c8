import { buildMap } from './maps.ts';
import type { Run } from './run.ts';
import { constantOf, type Expr, type Node } from './syntax.ts';
import { Fault, findGap, type Gap, PartlyKnown, passOn, Unknown, type Value } from './value.ts';

type Compile = (expr: Expr | undefined) => Run;

/** A list may hold a redacted item and still be of use. It may not hold a fault, or a result that is yet to come. */
export function spoilerOf(items: Value[]): Gap | undefined {
  const spoiler = items.find(
    (item) => item instanceof Fault || item instanceof PartlyKnown || (item instanceof Unknown && item.pending),
  );
  return spoiler === undefined ? undefined : passOn(spoiler as Gap);
}

export function compileList(elements: Expr[], compile: Compile): Run {
  const items = elements.map(compile);
  if (items.length > 0 && elements.every(({ exprKind }) => exprKind.case === 'constExpr')) {
    const list = elements.map(({ exprKind }) => constantOf(exprKind.value as Node<'constExpr'>));
    return () => list;
  }
  return (scope) => {
    const list = items.map((item) => item(scope));
    return spoilerOf(list) ?? list;
  };
}

export function compileMap({ entries, messageName }: Node<'structExpr'>, compile: Compile): Run {
  if (messageName) throw new Error(`A condition cannot build a ${messageName}`);
  const keys = entries.map(({ keyKind }) => compile(keyKind.case === 'mapKey' ? keyKind.value : undefined));
  const values = entries.map(({ value }) => compile(value));
  return (scope) => {
    const names = keys.map((key) => key(scope));
    const items = values.map((value) => value(scope));
    return findGap(names) ?? spoilerOf(items) ?? buildMap(names.map((name, index) => [name, items[index]]));
  };
}
