import { mergeScopes, type Scope } from '../steps/scope.ts';
import { currentFrame, inFrame } from '../turns/frame.ts';

/**
 * Sets who the turns started inside `work` are for. An inner scope adds to an outer one.
 *
 * @example await scope({ session: 's-1', user: 'u-7' }, () => agent.invoke(question));
 */
export function scope<T>(details: Scope, work: () => T): T {
  const frame = currentFrame();
  return inFrame({ ...frame, scope: mergeScopes(frame.scope, details) }, work);
}
