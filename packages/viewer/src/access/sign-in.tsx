import './access.css';
import { Building2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SlotProps } from '../shell/declarations.ts';
import { me, readMe } from '../shell/me.ts';
import { linkWasRefused, signInWith } from '../shell/sign-in-link.ts';
import { api, RequestError, signedOut } from '../ui/api.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Card, Field, useDocumentTitle } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useAction, useApi } from '../ui/use-api.ts';
import { hasUnsavedDrafts } from '../ui/use-draft.ts';
import { useQuery } from '../ui/use-query.ts';
import { type Refusal, t, wordFor } from './strings.ts';

const REFUSALS: Record<number, Refusal> = {
  400: 'wrong_token',
  401: 'wrong_token',
  422: 'ingest_token',
  429: 'limited',
};

/** The page that was asked for, without the trace of an earlier attempt. */
function wantedPage(): string {
  return pageUrl(location.href, { sign_in_error: undefined });
}

/** Resolves to why it did not work, if that is known. */
async function signIn(typed: string, isOpen: boolean): Promise<Refusal | undefined> {
  try {
    await signInWith(typed);
  } catch (error) {
    const refusal = error instanceof RequestError && REFUSALS[error.status];
    if (refusal) return isOpen ? 'wrong_link' : refusal;
    throw error;
  }
  return (await readMe().catch(() => undefined))?.role ? undefined : 'no_cookie';
}

export function SignIn(): JSX.Element {
  useDocumentTitle(t.signIn);
  function reload(): void {
    history.replaceState(null, '', location.origin + wantedPage());
    // A new load would lose the text that waited for this sign-in.
    if (hasUnsavedDrafts()) signedOut.value = false;
    else location.reload();
  }
  return (
    <div class="sign-in">
      <Card>
        <div class="stack">
          <h1>{t.signInTitle}</h1>
          <SignInForm onSignedIn={reload} />
        </div>
      </Card>
    </div>
  );
}

export function SignInDialog({ onDone }: SlotProps['signInDialog']): JSX.Element {
  // An open collector's sign-in may have ended unseen, with its run.
  useEffect(() => {
    if (me.value?.name === null) readMe().catch(() => {});
  }, []);
  return (
    <Dialog title={t.signInTitle} onClose={() => onDone(false)}>
      <SignInForm onSignedIn={() => onDone(true)} />
    </Dialog>
  );
}

function SignInForm({ onSignedIn }: { onSignedIn: () => void }): JSX.Element {
  const methods = useApi(api['sign-in'].$get, {});
  const isOpen = methods.data?.isOpen ?? false;
  const [{ sign_in_error: returnedWith }] = useQuery();
  const [refusal, setRefusal] = useState(returnedWith);
  const [typed, setTyped] = useState('');
  const attempt = useAction(async () => {
    setRefusal(undefined);
    const refused = await signIn(typed, isOpen);
    if (refused) setRefusal(refused);
    else onSignedIn();
  });
  const problem =
    attempt.error?.message ?? wordFor(t.refusals, refusal ?? (isOpen && linkWasRefused.value ? 'wrong_link' : ''));

  function submit(event: Event): void {
    event.preventDefault();
    void attempt.run();
  }

  return (
    <Loaded load={methods}>
      {({ oidcUrl }) => (
        <form class="stack sign-in-form" onSubmit={submit}>
          {isOpen && <p>{t.whyLink}</p>}
          {problem && <Notice tone="deny">{problem}</Notice>}
          {refusal === 'group_overage' && <p class="small">{t.overageFix}</p>}
          {oidcUrl && <CompanySignIn startUrl={oidcUrl} />}
          <Field label={isOpen ? t.link : t.token} hint={isOpen ? t.linkHint : undefined}>
            <input
              type="password"
              name="token"
              autocomplete={isOpen ? 'one-time-code' : 'current-password'}
              required
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </Field>
          <Button type="submit" variant={oidcUrl ? 'default' : 'primary'} disabled={attempt.busy}>
            {t.signIn}
          </Button>
          <p class="muted small">
            {isOpen ? t.lostLink : t.tokenHint}
            {!isOpen && <code class="mono">navlog token create NAME --role viewer</code>}
          </p>
        </form>
      )}
    </Loaded>
  );
}

function CompanySignIn({ startUrl }: { startUrl: string }): JSX.Element {
  const start = (): void => location.assign(`${startUrl}?${new URLSearchParams({ return_to: wantedPage() })}`);
  return (
    <>
      <Button variant="primary" icon={Building2} onClick={start}>
        {t.withCompany}
      </Button>
      <p class="sign-in-or muted small">{t.or}</p>
    </>
  );
}
