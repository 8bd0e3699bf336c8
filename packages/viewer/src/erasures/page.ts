import { Eraser } from 'lucide-preact';
import { defineStrings } from '../i18n/define-strings.ts';
import type { PageDeclaration } from '../shell/declarations.ts';
import { isLimited } from '../ui/reach.ts';

const t = defineStrings({ en: { nav: 'Erasure' }, zh: { nav: '擦除' } });

export default {
  permission: 'admin',
  get nav() {
    return isLimited('admin') ? undefined : { icon: Eraser, label: () => t.nav, order: 65 };
  },
  routes: [{ path: 'erasures', load: () => import('./erasures-page.tsx').then((module) => module.ErasuresPage) }],
} satisfies PageDeclaration;
