import { type RequestLine, type Route, routeOf } from '../protocols/routes.ts';
import { currentFrame, type Frame, inFrame } from '../record/turns/frame.ts';
import { currentRuntime } from '../record/turns/runtime.ts';

/** Requests that are on their way out, by path, until a transport is seen to take them. */
const expected = new Map<object, string>();

/** The route of a request that the wire must take. One request passes several layers, and only the first takes it. */
export function routeToTake(request: RequestLine): Route | undefined {
  return currentRuntime() && currentFrame().passing?.isOver !== false ? routeOf(request) : undefined;
}

/** Sends a request so that the layers below let it pass. */
export async function pass<T>(frame: Frame, path: string, send: () => Promise<T>): Promise<T> {
  const passing = { isOver: false };
  expected.set(passing, path);
  try {
    return await inFrame({ ...frame, passing }, send);
  } finally {
    passing.isOver = true;
    expected.delete(passing);
  }
}

/** Whether a request that is leaving came through `pass`. One that waited in a pool leaves in another's context. */
export function claimPassed(path: string): boolean {
  const { passing } = currentFrame();
  if (passing?.isOver === false) {
    // The layer below may make requests of its own first, as for a token.
    if (expected.get(passing) === path) expected.delete(passing);
    return true;
  }
  for (const [queued, each] of expected) if (each === path) return expected.delete(queued);
  return false;
}
