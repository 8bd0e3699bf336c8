import { promised } from '../../support/maybe-promise.ts';
import { currentFrame, type Frame, inFrame } from '../turns/frame.ts';
import { currentRuntime } from '../turns/runtime.ts';
import { tapIterator } from '../turns/tap-iterator.ts';
import { runTool, type ToolRequest } from './run-tool.ts';

/** A tool that yields. It is checked at the first read, each value is masked, and the last is recorded as its result. */
export async function* streamTool(
  caller: Frame,
  request: ToolRequest,
  execute: () => AsyncIterator<unknown>,
): AsyncGenerator<unknown, unknown> {
  const permitted = Promise.withResolvers<Frame>();
  const finished = Promise.withResolvers<unknown>();
  const hold = (): Promise<unknown> => {
    permitted.resolve(currentFrame());
    return finished.promise;
  };
  promised(() => inFrame(caller, () => runTool(request, hold))).catch(permitted.reject);

  const frame = await permitted.promise;
  const hide = frame.tool?.hide ?? ((value: unknown): unknown => value);
  let last: unknown;
  if (frame.tool && currentRuntime()?.gate?.witness) frame.tool.pieces = [];
  const values = tapIterator(execute(), {
    around: (read) => inFrame(frame, read),
    item(value): void {
      last = value;
      frame.tool?.pieces?.push(hide(value));
    },
    end: () => finished.resolve(last),
    fail: finished.reject,
  });
  let step = await values.next();
  try {
    for (; !step.done; step = await values.next()) yield hide(step.value);
    return hide(step.value);
  } finally {
    if (!step.done) await values.return?.();
  }
}
