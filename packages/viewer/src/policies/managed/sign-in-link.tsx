import type { JSX } from 'preact';
import { isAnonymous } from '../../shell/me.ts';
import { askToSignIn } from '../../ui/api.ts';
import { t } from './strings.ts';

/** For the anonymous person of an open collector, after the words that say what is hidden. */
export function SignInLink(): JSX.Element | null {
  if (!isAnonymous()) return null;
  return (
    <button type="button" class="link managed-link" onClick={askToSignIn}>
      {t.signIn}
    </button>
  );
}
