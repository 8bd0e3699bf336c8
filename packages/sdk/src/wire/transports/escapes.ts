import { type RequestLine, routeOf } from '../../protocols/routes.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { claimPassed } from '../passing.ts';
import { refuseUnreadable } from '../refuse-request.ts';

const WAY_OUT = 'Pass the client or its fetch to wrap(), or use the built-in fetch over HTTP.';

/** For a request that is about to leave. If it is a model call that the wire has not seen, the error to stop it with. */
export function refuseEscaped(line: RequestLine, transport: string): Error | undefined {
  const route = currentRuntime() && !claimPassed(line.path) ? routeOf(line) : undefined;
  if (!route?.certain) return undefined;
  // A policy that is still loading counts as enforced.
  const gate: { stopsCalls?: boolean } | undefined = currentRuntime()?.gate as object | undefined;
  return refuseUnreadable(gate !== undefined && gate.stopsCalls !== false, route.unreadable ?? transport, WAY_OUT);
}
