import './ui/base.css';
import './shell/font.css';
import { render } from 'preact';
import { App } from './shell/app.tsx';
import { me } from './shell/me.ts';
import { holdPastedValues } from './shell/pasted-address.ts';
import { watchSignIns } from './shell/sign-in-link.ts';
import { guardDrafts, setDraftOwner } from './ui/use-draft.ts';

watchSignIns();
guardDrafts();
me.subscribe((caller) => caller?.role && setDraftOwner(caller.name ?? ''));
render(<App restoreAddress={holdPastedValues()} />, document.getElementById('app') as HTMLElement);
