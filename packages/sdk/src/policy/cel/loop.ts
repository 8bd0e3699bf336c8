import { isMap, keysOf } from './maps.ts';
import { SomeItems } from './partly-known.ts';
import type { Run } from './run.ts';
import { Fault, Gap, otherKeysOf, passOn, typeName, Unknown, type Value } from './value.ts';

/** A variable of a macro such as `all`. Conditions run synchronously, so one cell for each serves every run. */
export interface Cell {
  name: string;
  value: Value;
  /** For a loop's item: the list as written, and the place in it. */
  loop?: { range: string; index: number };
}

export interface LoopParts {
  total: Cell;
  item: Required<Cell>;
  initial: Run;
  goesOn: Run;
  step: Run;
  result: Run;
}

export function loopOver(range: Run, { total, item, initial, goesOn, step, result }: LoopParts): Run {
  const { loop } = item;
  return (scope) => {
    const container = range(scope);
    const items = Array.isArray(container) ? container : itemsIn(container);
    if (!Array.isArray(items))
      return items instanceof Gap ? passOn(items) : new Fault(`${loop.range} is ${typeName(items)}, not a list`);
    total.value = initial(scope);
    for (loop.index = 0; loop.index < items.length && goesOn(scope) === true; loop.index++) {
      item.value = items[loop.index];
      total.value = step(scope);
    }
    const isOpen = items !== container && container instanceof SomeItems && goesOn(scope) === true;
    const value = isOpen ? unfinished(result(scope), container.gap) : result(scope);
    total.value = item.value = null;
    return value;
  };
}

function itemsIn(container: Value): Value {
  if (container instanceof SomeItems) return container.known;
  return isMap(container) ? (otherKeysOf(container) ?? keysOf(container)) : container;
}

/** Over a part of a list, only an answer that ends the loop stands. A result that is yet to come may still end it. */
function unfinished(value: Value, gap: Gap): Gap {
  if (Array.isArray(value)) return new SomeItems(value, gap);
  return value instanceof Unknown && value.pending ? value : gap;
}
