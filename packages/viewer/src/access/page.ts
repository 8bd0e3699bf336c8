import { History } from 'lucide-preact';
import { defineStrings } from '../i18n/define-strings.ts';
import type { PageDeclaration } from '../shell/declarations.ts';

const t = defineStrings({ en: { nav: 'Audit log' }, zh: { nav: '审计日志' } });

export default {
  permission: 'audit',
  coversEveryTeam: true,
  nav: { icon: History, label: () => t.nav, order: 70 },
  routes: [{ path: 'audit', load: () => import('./audit-log.tsx').then((module) => module.AuditLog) }],
} satisfies PageDeclaration;
