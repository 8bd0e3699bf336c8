import { createContext, Script } from 'node:vm';
import { UserError } from '../../model/user-error.ts';
import { say, type Wording } from '../../model/wording.ts';

const context = createContext({ work: undefined });
const script = new Script('work()');

/** Stops synchronous work that outlasts its time, which nothing else can do short of ending the thread. */
export function withinTime<T>(timeoutMs: number, complaint: Wording, work: () => T): T {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: timeoutMs });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new UserError(complaint) : error;
  } finally {
    context.work = undefined;
  }
}

/** Gives the reading of a policy its time limit. */
export const readInTime = <T>(read: () => T): T =>
  withinTime(20_000, say('The policy takes too long to read.', '解析这份策略用时过长。'), read);
