import { Cable } from 'lucide-preact';
import { defineStrings } from '../i18n/define-strings.ts';
import type { PageDeclaration } from '../shell/declarations.ts';

const t = defineStrings({ en: { nav: 'Sources' }, zh: { nav: '数据来源' } });

export default {
  permission: 'dashboard',
  nav: { icon: Cable, label: () => t.nav, order: 65 },
  routes: [{ path: 'sources', load: () => import('./sources-page.tsx').then((module) => module.SourcesPage) }],
} satisfies PageDeclaration;
