import './ui/base.css';
import './shell/font.css';
import { render } from 'preact';
import { App } from './shell/app.tsx';
import { me } from './shell/me.ts';
import { holdPastedValues } from './shell/pasted-address.ts';
import { watchSignIns } from './shell/sign-in-link.ts';
import { t } from './shell/strings.ts';
import { guardDrafts, setDraftOwner } from './ui/use-draft.ts';

// The browser's own words for a failed import are English, and name a file.
addEventListener('vite:preloadError', ({ payload }) => {
  payload.message = t.noCode;
});
watchSignIns();
guardDrafts();
me.subscribe((caller) => caller?.role && setDraftOwner(caller.name ?? ''));
render(<App restoreAddress={holdPastedValues()} />, document.getElementById('app') as HTMLElement);
