import './ui/base.css';
import './shell/font.css';
import { render } from 'preact';
import { App } from './shell/app.tsx';
import { holdPastedValues } from './shell/pasted-address.ts';
import { watchSignIns } from './shell/sign-in-link.ts';

watchSignIns();
render(<App restoreAddress={holdPastedValues()} />, document.getElementById('app') as HTMLElement);
