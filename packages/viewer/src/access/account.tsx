import './access.css';
import { CircleUser, LogIn, LogOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { can, isAnonymous, me } from '../shell/me.ts';
import { api, askToSignIn } from '../ui/api.ts';
import { Button } from '../ui/button.tsx';
import { Popover } from '../ui/popover.tsx';
import { Notice } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useAction } from '../ui/use-api.ts';
import { GroupOverage } from './group-overage.tsx';
import { Limits } from './limits.tsx';
import { t, wordFor } from './strings.ts';

/** Who is signed in. The secret of an open collector's run names nobody. */
export function Account(): JSX.Element | null {
  const signOut = useAction(async () => {
    await api['sign-out'].$post();
    // A new load, so that nothing of this person's stays in memory.
    location.assign(pageUrl(''));
  });
  const { name, role } = me.value ?? {};
  if (isAnonymous())
    return (
      <div class="account">
        <Button variant="ghost" icon={LogIn} onClick={askToSignIn}>
          {t.signIn}
        </Button>
      </div>
    );
  if (!role) return null;
  // Neither of these two roles takes in the other, and company sign-in may give both.
  const roles = role === 'approver' && can('publish') ? [role, 'publisher'] : [role];
  return (
    <div class="account">
      <Popover label={name ?? t.signedIn} icon={CircleUser}>
        <div class="stack">
          <div>
            <p class="account-name">{name ?? t.signedInByLink}</p>
            <p class="muted small">{roles.map((each) => wordFor(t.roles, each) ?? each).join(t.listSeparator)}</p>
          </div>
          <Limits />
          <Button icon={LogOut} disabled={signOut.busy} onClick={signOut.run}>
            {t.signOut}
          </Button>
          {signOut.error && <Notice tone="deny">{signOut.error.message}</Notice>}
        </div>
      </Popover>
      <GroupOverage />
    </div>
  );
}
