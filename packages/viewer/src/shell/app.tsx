import { Compass, Lock, type LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { LocationProvider, Route, Router, useLocation, useRoute } from 'preact-iso';
import { signedOut, signInAsked } from '../ui/api.ts';
import type { Permission } from '../ui/api-types.ts';
import { LinkButton } from '../ui/button.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useLoad } from '../ui/use-load.ts';
import type { LoadComponent, PageProps } from './declarations.ts';
import { Deferred } from './deferred.tsx';
import { Header } from './header.tsx';
import { can, isAnonymous, me } from './me.ts';
import { navEntries, pages } from './pages.ts';
import { followSignInLink } from './sign-in-link.ts';
import { Slot } from './slot.tsx';
import { t } from './strings.ts';
import { Visits } from './visits.tsx';

export function App({ restoreAddress }: { restoreAddress: () => Promise<void> }): JSX.Element {
  const identity = useLoad('me', () => followSignInLink().finally(restoreAddress));
  return (
    <LocationProvider scope={pageUrl('')}>
      <Header />
      {me.value && !signedOut.value && <Slot name="shellBanner" props={{}} />}
      <main tabIndex={-1}>
        {signedOut.value ? (
          <Slot name="signIn" props={{}} />
        ) : (
          <Loaded load={identity}>
            {() => (
              <Visits>
                <Routes />
              </Visits>
            )}
          </Loaded>
        )}
      </main>
      {signInAsked.value && <Slot name="signInDialog" props={{ onDone: signInAsked.value }} />}
    </LocationProvider>
  );
}

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

function Routes(): JSX.Element {
  // The router throws on a link that was cut in the middle of an escape.
  if (!isDecodable(useLocation().path)) return <NotFound />;
  return (
    <Router>
      <Route path={pageUrl('')} component={Home} />
      {pages.flatMap(({ permission, routes }) =>
        routes.map(({ path, load }) => (
          <Route key={path} path={pageUrl('') + path} component={PageRoute} permission={permission} load={load} />
        )),
      )}
      <Route default component={NotFound} />
    </Router>
  );
}

function PageRoute({ permission, load }: { permission: Permission; load: LoadComponent<PageProps> }): JSX.Element {
  const { params, path } = useRoute();
  if (can(permission)) return <Deferred key={path} load={load} props={{ params }} />;
  return isAnonymous() ? <Slot name="signIn" props={{}} /> : <Forbidden />;
}

function Home(): JSX.Element | null {
  const { route, query } = useLocation();
  const first = navEntries()[0]?.href;
  useLayoutEffect(() => {
    if (first) route(pageUrl(first, { sign_in_error: query.sign_in_error }), true);
  }, [first]);
  return first ? null : <Forbidden />;
}

function NotFound(): JSX.Element {
  return <DeadEnd title={t.notFound} hint={t.notFoundHint} icon={Compass} />;
}

function Forbidden(): JSX.Element {
  return <DeadEnd title={t.forbidden} hint={t.forbiddenHint} icon={Lock} />;
}

function DeadEnd({ title, hint, icon }: { title: string; hint: string; icon: LucideIcon }): JSX.Element {
  return (
    <Page title={title}>
      <Empty title={hint} icon={icon}>
        {navEntries().length > 0 && <LinkButton href={pageUrl('')}>{t.home}</LinkButton>}
      </Empty>
    </Page>
  );
}
