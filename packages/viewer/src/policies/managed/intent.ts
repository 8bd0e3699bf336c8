import { isAnonymous } from '../../shell/me.ts';
import { askToSignIn } from '../../ui/api.ts';
import type { ManagedPolicy, ManagedRequest } from '../../ui/api-types.ts';
import type { Standing } from './standing.ts';

/** A change that the person has asked for, and has yet to confirm. */
export interface Intent {
  action: Exclude<ManagedRequest['action'], 'save_cases'>;
  /** A published text, and the revision at which the person chose it. Without it, the change is of the editor's text. */
  chosen?: { id: string; version: string; revision: number };
}

/** What each part of a managed policy's page is given. */
export interface PartProps {
  standing: Standing;
  ask: (intent: Intent) => void;
}

export const intentOn = (
  action: Intent['action'],
  { id, version }: { id: string; version: string },
  { revision }: ManagedPolicy,
): Intent => ({
  action,
  chosen: { id, version, revision },
});

/** The anonymous person of an open collector may try, and is then asked to sign in. */
export const mayTry = ({ mayPublish }: ManagedPolicy): boolean => mayPublish || isAnonymous();

/** A refused write is sent again unchanged after the sign-in, which is too late where it needs the exact text or the cases. */
export async function isReadyFor({ action }: Intent, { policy, inForce }: Standing): Promise<boolean> {
  const lacksSomething = Boolean(inForce?.hidden || policy.cases || policy.trial);
  return isAnonymous() && lacksSomething && (action === 'enforce' || action === 'trial') ? askToSignIn() : true;
}
