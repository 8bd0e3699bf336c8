import { Lock } from 'lucide-preact';
import type { JSX } from 'preact';
import { isAnonymous } from '../shell/me.ts';
import { askToSignIn } from '../ui/api.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import { t } from './strings.ts';

/** For someone who reached an open collector without its link. */
export function SignInNotice(): JSX.Element | null {
  if (!isAnonymous()) return null;
  return (
    <Notice icon={Lock}>
      <div class="sign-in-notice">
        <p>{t.signInToDecide}</p>
        <Button small onClick={askToSignIn}>
          {t.signIn}
        </Button>
      </div>
    </Notice>
  );
}
