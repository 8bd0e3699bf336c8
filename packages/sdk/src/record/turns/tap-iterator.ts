import { safely } from '../../warn.ts';
import { IdleWatch } from './idle-watch.ts';

export interface Tap<Item> {
  item(item: Item): void;
  /** The stream ran out, or its reader left it. */
  end(atMs?: number): void;
  fail(error: unknown): void;
  /** The context to read the source in. */
  around?<T>(read: () => T): T;
}

/** Passes a stream's items on untouched, and tells the tap of each one and of how the stream ends. */
export function tapIterator<Item>(source: AsyncIterator<Item>, tap: Tap<Item>): AsyncIterableIterator<Item> {
  const watch = new IdleWatch((idleSinceMs) => tap.end(idleSinceMs));
  const step = async (read: () => Promise<IteratorResult<Item>>): Promise<IteratorResult<Item>> => {
    watch.busy();
    try {
      const result = await (tap.around ? tap.around(read) : read());
      if (result.done) watch.stop();
      safely('a stream', () => (result.done ? tap.end() : tap.item(result.value)));
      watch.idle();
      return result;
    } catch (error) {
      watch.stop();
      safely('a stream', () => tap.fail(error));
      throw error;
    }
  };
  watch.idle();
  return {
    next: (...args) => step(() => source.next(...args)),
    return: (value) => step(async () => source.return?.(value) ?? { done: true, value }),
    throw: (error) => step(async () => source.throw?.(error) ?? Promise.reject(error)),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
