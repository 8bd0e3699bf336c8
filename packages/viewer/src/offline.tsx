import './ui/base.css';
import { render } from 'preact';
import { language } from './i18n/language.ts';
import { ExportedReplay, type ExportedSession } from './incidents/exported-replay.tsx';

const session: ExportedSession = JSON.parse((document.getElementById('navlog-data') as HTMLElement).textContent);
language.value = session.language;

render(<ExportedReplay session={session} />, document.getElementById('app') as HTMLElement);
