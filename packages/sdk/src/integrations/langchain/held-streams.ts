/// <reference lib="esnext.array" />
import { currentRuntime, loadedGate } from '../../record/turns/runtime.ts';
import { patch } from '../../support/patch.ts';

/** The methods behind a runnable's `streamEvents` and `streamLog`. */
export const EVENT_STREAMS = ['_streamEventsV2', '_streamLog'];

/**
 * Any event of a run may hold its answer. So where an output rule is enforced, these ways of streaming a run give
 * nothing until it has ended, and nothing at all if it fails, as it does when its answer is refused.
 */
export function holdStreams(prototype: object | undefined, ...methods: string[]): void {
  for (const method of methods) {
    if (!prototype || !(method in prototype)) continue;
    patch<object, unknown[], AsyncGenerator>(prototype, method, (stream) => {
      async function* held(items: AsyncGenerator): AsyncGenerator {
        const gate = await loadedGate();
        yield* gate?.stopsAnswers ? await Array.fromAsync(items) : items;
      }
      return function (...args) {
        const items = stream.apply(this, args);
        return currentRuntime()?.gate ? held(items) : items;
      };
    });
  }
}
