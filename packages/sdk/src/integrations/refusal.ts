import { isBlocked } from '../record/gate/blocked-error.ts';

/** What to tell a model whose call the guard refused or cut short, and undefined for any other error. */
export function refusalText(error: unknown): string | undefined {
  return isBlocked(error) ? error.message : undefined;
}
