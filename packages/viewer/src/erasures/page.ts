import { Eraser } from 'lucide-preact';
import { defineStrings } from '../i18n/define-strings.ts';
import type { PageDeclaration } from '../shell/declarations.ts';

const t = defineStrings({ en: { nav: 'Erasure' }, zh: { nav: '擦除' } });

export default {
  permission: 'admin',
  coversEveryTeam: true,
  nav: { icon: Eraser, label: () => t.nav, order: 65 },
  routes: [{ path: 'erasures', load: () => import('./erasures-page.tsx').then((module) => module.ErasuresPage) }],
} satisfies PageDeclaration;
