import type { SignInError } from '@navlog/collector/api';
import { defineStrings } from '../i18n/define-strings.ts';

export type Refusal = SignInError | 'wrong_token' | 'ingest_token' | 'no_cookie';

/** For a key that comes from the address or the collector, and so may be any text. */
export const wordFor = (table: Record<string, string>, key: string): string | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export const t = defineStrings({
  en: {
    signIn: 'Sign in',
    signInTitle: 'Sign in to Navlog',
    withCompany: 'Continue with your company account',
    or: 'or',
    token: 'Access token',
    tokenHint: 'No token yet? An administrator can make one:',
    signOut: 'Sign out',
    roles: {
      ingest: 'Ingest',
      dashboard: 'Dashboard only',
      viewer: 'Viewer',
      approver: 'Approver',
      admin: 'Administrator',
    },
    refusals: {
      wrong_token: 'This token is wrong, or was revoked.',
      ingest_token: 'This token is for an agent to send traces with. It cannot sign in.',
      no_cookie: 'The browser did not keep the sign-in. Allow cookies, and open Navlog at its public address.',
      limited: 'Too many failed attempts. Try again in a minute.',
      expired: 'That sign-in took too long, or began in another tab. Try again.',
      failed: "Company sign-in did not succeed. The collector's log has the cause.",
      no_role: 'Your account has no role in Navlog. Ask an administrator for one.',
      unreachable: "Your company's sign-in service cannot be reached. Try again later, or use a token.",
    } satisfies Record<Refusal, string>,
    audit: 'Audit log',
    auditHint: 'Who approved, exported, erased, changed a token or signed in. Entries are never removed.',
    when: 'When',
    who: 'Who',
    what: 'What',
    details: 'Details',
    all: 'All',
    onlyActor: (name: string) => `Only ${name}`,
    showEveryone: 'Show everyone',
    none: 'Nothing is recorded yet',
    noMatch: 'No entry matches',
  },
  zh: {
    signIn: '登录',
    signInTitle: '登录 Navlog',
    withCompany: '使用公司账号登录',
    or: '或',
    token: '访问令牌',
    tokenHint: '还没有令牌？管理员可以这样创建：',
    signOut: '退出登录',
    roles: { ingest: '数据上报', dashboard: '仅看板', viewer: '查看者', approver: '审批人', admin: '管理员' },
    refusals: {
      wrong_token: '令牌不正确，或已被吊销。',
      ingest_token: '这是智能体上报数据用的令牌，不能用来登录。',
      no_cookie: '浏览器没有保存登录状态。请允许 Cookie，并通过 Navlog 的公开地址访问。',
      limited: '失败次数过多，请一分钟后再试。',
      expired: '这次登录已超时，或是在另一个标签页发起的，请重试。',
      failed: '公司账号登录未成功，原因见收集器日志。',
      no_role: '你的账号在 Navlog 中没有角色，请联系管理员。',
      unreachable: '无法连接公司的登录服务。请稍后再试，或改用令牌。',
    },
    audit: '审计日志',
    auditHint: '记录谁做了审批、导出、擦除、令牌变更和登录。记录不会被删除。',
    when: '时间',
    who: '操作者',
    what: '操作',
    details: '详情',
    all: '全部',
    onlyActor: (name) => `只看 ${name}`,
    showEveryone: '显示所有人',
    none: '还没有记录',
    noMatch: '没有符合条件的记录',
  },
});
