import './header.css';
import { FlaskConical } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api, signedOut } from '../ui/api.ts';
import { Badge } from '../ui/badge.tsx';
import { Logo } from '../ui/logo.tsx';
import { PreferenceSwitches } from '../ui/preference-switches.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useApi } from '../ui/use-api.ts';
import { Deferred } from './deferred.tsx';
import { me } from './me.ts';
import { navEntries } from './pages.ts';
import { Slot } from './slot.tsx';
import { t } from './strings.ts';

export function Header(): JSX.Element {
  const { path } = useLocation();
  const signedIn = me.value !== undefined && !signedOut.value;
  const info = useApi(api.info.$get, signedIn ? {} : null).data;
  // On a phone the navigation scrolls sideways, and the current page must stay in sight.
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    const current = nav.current?.querySelector<HTMLElement>('[aria-current]');
    if (current)
      nav.current?.scrollTo({ left: current.offsetLeft - (nav.current.clientWidth - current.offsetWidth) / 2 });
  }, [path, signedIn]);

  return (
    <header class="shell-header no-print">
      <button type="button" class="shell-skip" onClick={() => document.querySelector('main')?.focus()}>
        {t.skip}
      </button>
      <a class="shell-brand" href={pageUrl('')} title={info && `Navlog ${info.version}`}>
        <Logo />
        Navlog
      </a>
      {signedIn && (
        <nav ref={nav} aria-label={t.pages}>
          {navEntries().map(({ href, icon: Icon, label, badge }) => (
            <a key={href} href={href} aria-current={`${path}/`.startsWith(`${href}/`) ? 'page' : undefined}>
              <Icon />
              {label()}
              {badge && <Deferred load={badge} props={{}} quiet />}
            </a>
          ))}
        </nav>
      )}
      <div class="shell-tools">
        {info?.demo && (
          <Badge tone="plan" icon={FlaskConical} title={t.demoHint}>
            {t.demo}
          </Badge>
        )}
        <PreferenceSwitches />
        {signedIn && <Slot name="shellHeader" props={{}} />}
      </div>
    </header>
  );
}
