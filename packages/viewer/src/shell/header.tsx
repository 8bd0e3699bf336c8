import './header.css';
import { FlaskConical } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { api, signedOut } from '../ui/api.ts';
import { Badge } from '../ui/badge.tsx';
import { Logo } from '../ui/logo.tsx';
import { PreferenceSwitches } from '../ui/preference-switches.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useApi } from '../ui/use-api.ts';
import { useInSight } from '../ui/use-in-sight.ts';
import { Deferred } from './deferred.tsx';
import { me } from './me.ts';
import { navEntries } from './pages.ts';
import { Slot } from './slot.tsx';
import { SlowNotice } from './slow-notice.tsx';
import { t } from './strings.ts';

export function Header(): JSX.Element {
  const { path } = useLocation();
  const signedIn = me.value !== undefined && !signedOut.value;
  const info = useApi(api.info.$get, signedIn ? {} : null).data;
  const nav = useInSight<HTMLElement>('[aria-current]', signedIn && path);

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
        {signedIn && <Slot name="shellAction" props={{}} />}
        <PreferenceSwitches />
        {signedIn && <Slot name="shellHeader" props={{}} />}
      </div>
      <SlowNotice />
    </header>
  );
}
