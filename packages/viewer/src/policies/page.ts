import { ScrollText } from 'lucide-preact';
import { defineStrings } from '../i18n/define-strings.ts';
import type { PageDeclaration } from '../shell/declarations.ts';

const t = defineStrings({ en: { nav: 'Policies' }, zh: { nav: '策略' } });

export default {
  permission: 'view',
  nav: { icon: ScrollText, label: () => t.nav, order: 60 },
  routes: [
    { path: 'policies', load: () => import('./all-pages.ts').then((module) => module.PoliciesPage) },
    { path: 'policies/managed', load: () => import('./all-pages.ts').then((module) => module.ManagedPage) },
    {
      path: 'policies/backtest',
      load: () => import('./all-pages.ts').then((module) => module.BacktestPage),
    },
  ],
} satisfies PageDeclaration;
