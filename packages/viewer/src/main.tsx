import './ui/base.css';
import './shell/font.css';
import { render } from 'preact';
import { App } from './shell/app.tsx';
import { watchSignIns } from './shell/sign-in-link.ts';

watchSignIns();
render(<App />, document.getElementById('app') as HTMLElement);
