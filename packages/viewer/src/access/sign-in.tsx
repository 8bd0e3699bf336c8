import './access.css';
import { Building2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { api, RequestError } from '../ui/api.ts';
import { Button } from '../ui/button.tsx';
import { Card, Field, useDocumentTitle } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useAction, useApi } from '../ui/use-api.ts';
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
async function signIn(token: string): Promise<Refusal | undefined> {
  try {
    await api['sign-in'].$post({ json: { token } });
  } catch (error) {
    const refusal = error instanceof RequestError && REFUSALS[error.status];
    if (refusal) return refusal;
    throw error;
  }
  if (!(await api.me.$get().catch(() => undefined))) return 'no_cookie';
  history.replaceState(null, '', location.origin + wantedPage());
  location.reload();
  return undefined;
}

export function SignIn(): JSX.Element {
  useDocumentTitle(t.signIn);
  const methods = useApi(api['sign-in'].$get, {});
  const [{ sign_in_error: returnedWith }] = useQuery();
  const [refusal, setRefusal] = useState(returnedWith);
  const [token, setToken] = useState('');
  const attempt = useAction(async () => {
    setRefusal(undefined);
    setRefusal(await signIn(token));
  });
  const problem = attempt.error?.message ?? wordFor(t.refusals, refusal ?? '');

  function submit(event: Event): void {
    event.preventDefault();
    void attempt.run();
  }

  return (
    <div class="sign-in">
      <Loaded load={methods}>
        {({ oidcUrl }) => (
          <Card>
            <form class="stack" onSubmit={submit}>
              <h1>{t.signInTitle}</h1>
              {problem && <Notice tone="deny">{problem}</Notice>}
              {oidcUrl && <CompanySignIn startUrl={oidcUrl} />}
              <Field label={t.token}>
                <input
                  type="password"
                  name="token"
                  autocomplete="current-password"
                  required
                  value={token}
                  onInput={(event) => setToken(event.currentTarget.value)}
                />
              </Field>
              <Button type="submit" variant={oidcUrl ? 'default' : 'primary'} disabled={attempt.busy}>
                {t.signIn}
              </Button>
              <p class="muted small">
                {t.tokenHint}
                <code class="mono">navlog token create NAME --role viewer</code>
              </p>
            </form>
          </Card>
        )}
      </Loaded>
    </div>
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
