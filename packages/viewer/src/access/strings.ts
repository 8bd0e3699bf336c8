import type { SignInError } from '@navlog/collector/api';
import { defineStrings } from '../i18n/define-strings.ts';

export type Refusal = SignInError | 'wrong_token' | 'wrong_link' | 'ingest_token' | 'no_cookie';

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
    whyLink:
      'Any program on this machine can read here, your agents too. So deciding requests, publishing policies, pausing, deleting incidents and erasing data need a sign-in.',
    link: 'Sign-in link',
    linkHint: 'Navlog printed it in the terminal when it started. Paste it here, or open it in another tab.',
    lostLink: 'Lost it? Start Navlog again for a new one.',
    signedIn: 'Signed in',
    signedInByLink: 'With the link, until Navlog stops',
    signOut: 'Sign out',
    limitedTo: 'Limited to',
    noLimit: 'All agents and environments',
    area: (agents: string | undefined, environments: string | undefined) =>
      `${agents ?? 'All agents'} (${environments ? `in ${environments}` : 'every environment'})`,
    listSeparator: ', ',
    abilities: {
      dashboard: 'Figures',
      view: 'Sessions',
      approve: 'Approving',
      publish: 'Publishing',
    },
    mayLackAccess: 'You may have less access than you should',
    overageFix:
      'For your administrator: in Microsoft Entra ID, open App registrations > Navlog > Token configuration, and set the groups claim to “Groups assigned to the application” only. Then assign the groups under Enterprise applications > Navlog > Users and groups. Or give roles by app roles instead.',
    roles: {
      ingest: 'Ingest',
      dashboard: 'Dashboard only',
      viewer: 'Viewer',
      approver: 'Approver',
      publisher: 'Policy publisher',
      admin: 'Administrator',
    },
    refusals: {
      wrong_token: 'This token is wrong, or was revoked.',
      wrong_link: 'This link is incomplete or from another run. Use the one that Navlog printed when it last started.',
      ingest_token: 'This token is for an agent to send traces with. It cannot sign in.',
      no_cookie: 'The browser did not keep the sign-in. Allow cookies, and open Navlog at its public address.',
      limited: 'Too many failed attempts. Try again in a minute.',
      expired: 'That sign-in took too long, or began in another tab. Try again.',
      failed: "Company sign-in did not succeed. The collector's log has the cause.",
      group_overage:
        'You are in so many groups that your company’s sign-in sent none of them, so they gave you no role.',
      no_role: 'Your account has no role in Navlog. Ask an administrator for one.',
      unreachable: "Your company's sign-in service cannot be reached. Try again later, or use a token.",
    } satisfies Record<Refusal, string>,
    audit: 'Audit log',
    auditHint:
      'Who approved, published, paused, exported, erased, changed a token or signed in. Entries are never removed.',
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
    whyLink:
      '本机的任何程序都能读取这里的内容，智能体也不例外。因此审批请求、发布策略、暂停、删除事故记录和擦除数据都需要先登录。',
    link: '登录链接',
    linkHint: 'Navlog 启动时已在终端打印该链接。请粘贴到这里，或在另一个标签页打开。',
    lostLink: '找不到链接？重新启动 Navlog 即可获得新链接。',
    signedIn: '已登录',
    signedInByLink: '通过链接登录，Navlog 停止后失效',
    signOut: '退出登录',
    limitedTo: '权限范围',
    noLimit: '所有智能体和环境',
    area: (agents, environments) =>
      `${agents ?? '所有智能体'}（${environments ? `环境：${environments}` : '所有环境'}）`,
    listSeparator: '、',
    abilities: { dashboard: '统计数据', view: '会话', approve: '审批', publish: '发布策略' },
    mayLackAccess: '你的权限可能少于应有的权限',
    overageFix:
      '请转告管理员：在 Microsoft Entra ID 中打开“应用注册 > Navlog > 令牌配置”，将组声明设为仅“分配给应用程序的组”，再到“企业应用程序 > Navlog > 用户和组”中分配这些组。也可以改用应用角色来授予角色。',
    roles: {
      ingest: '数据上报',
      dashboard: '仅看板',
      viewer: '查看者',
      approver: '审批人',
      publisher: '策略发布人',
      admin: '管理员',
    },
    refusals: {
      wrong_token: '令牌不正确，或已被吊销。',
      wrong_link: '链接不完整，或不属于本次运行。请使用 Navlog 最近一次启动时打印的链接。',
      ingest_token: '这是智能体上报数据用的令牌，不能用来登录。',
      no_cookie: '浏览器没有保存登录状态。请允许 Cookie，并通过 Navlog 的公开地址访问。',
      limited: '失败次数过多，请一分钟后再试。',
      expired: '这次登录已超时，或是在另一个标签页发起的，请重试。',
      failed: '公司账号登录未成功，原因见收集器日志。',
      group_overage: '你所属的组过多，公司登录服务没有发送任何组，因此无法按组授予角色。',
      no_role: '你的账号在 Navlog 中没有角色，请联系管理员。',
      unreachable: '无法连接公司的登录服务。请稍后再试，或改用令牌。',
    },
    audit: '审计日志',
    auditHint: '记录谁做了审批、策略发布、暂停、导出、擦除、令牌变更和登录。记录不会被删除。',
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
