import { createContext } from 'preact';
import { useContext, useReducer } from 'preact/hooks';

/** What is remembered of a stay at one address, for the way back to it. It lasts until the tab is reloaded. */
export interface Visit {
  scrollY: number;
  kept: Map<string, unknown>;
}

export const newVisit = (): Visit => ({ scrollY: 0, kept: new Map() });

export const VisitContext = createContext(newVisit());

/** State that belongs to the address: it starts afresh at a new one, and is there again on the way back. */
export function useKept<Value>(name: string, initial: Value): [Value, (change: (old: Value) => Value) => void] {
  const { kept } = useContext(VisitContext);
  const [, redraw] = useReducer<number, void>((times) => times + 1, 0);
  const read = (): Value => (kept.has(name) ? (kept.get(name) as Value) : initial);
  return [
    read(),
    (change) => {
      kept.set(name, change(read()));
      redraw();
    },
  ];
}
