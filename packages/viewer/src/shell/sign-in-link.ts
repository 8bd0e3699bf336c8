import { signal } from '@preact/signals';
import { parseResponse } from 'hono/client';
import { api, askToSignIn, signedOut, signInAsked } from '../ui/api.ts';
import { remember } from '../ui/preferences.ts';
import { isAnonymous, me, readMe } from './me.ts';

const secretIn = (text: string): string | undefined => /#secret=(\w*)/.exec(text)?.[1];

/** The address held a link that did not sign its reader in. */
export const linkWasRefused = signal(false);

/** Takes a token, an open collector's link, or the secret in it. */
export async function signInWith(text: string): Promise<void> {
  const { pass } = await parseResponse(api['sign-in'].$post({ json: { token: secretIn(text) ?? text } }));
  if (pass) remember('pass', pass);
  linkWasRefused.value = false;
}

/** Lets whatever waited for a sign-in go on. */
function carryOn(): void {
  signedOut.value = false;
  signInAsked.value?.(true);
}

/** Signs in with the secret in the address, if there is one, and takes it out of there first. Then reads who is calling. */
export async function followSignInLink(): ReturnType<typeof readMe> {
  const secret = secretIn(location.hash);
  if (secret === undefined) return readMe();
  history.replaceState(null, '', location.origin + location.pathname + location.search);
  await signInWith(secret).catch(() => {});
  const caller = await readMe();
  linkWasRefused.value = isAnonymous();
  if (isAnonymous()) void askToSignIn();
  else carryOn();
  return caller;
}

/** The link may also be opened where the viewer already is: in this tab, with no new load, or in another. */
export function watchSignIns(): void {
  addEventListener('hashchange', () => void followSignInLink().catch(() => {}));
  addEventListener('storage', async ({ key }) => {
    if (key !== 'navlog.pass' || !me.value) return;
    if ((await readMe().catch(() => undefined))?.role) carryOn();
  });
}
