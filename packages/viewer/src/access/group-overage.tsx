import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Dialog } from '../ui/dialog.tsx';
import { useQuery } from '../ui/use-query.ts';
import { t } from './strings.ts';

/** Tells someone who was let in without their groups why they may miss a role. */
export function GroupOverage(): JSX.Element | null {
  const [{ sign_in_error: returnedWith }, setQuery] = useQuery();
  const [isShown, setShown] = useState(returnedWith === 'group_overage');
  // The page beneath would take it for a filter.
  useEffect(() => {
    if (isShown) setQuery({ sign_in_error: '' }, { replace: true });
  }, []);
  if (!isShown) return null;
  return (
    <Dialog title={t.mayLackAccess} onClose={() => setShown(false)}>
      <p>{t.refusals.group_overage}</p>
      <p>{t.overageFix}</p>
    </Dialog>
  );
}
