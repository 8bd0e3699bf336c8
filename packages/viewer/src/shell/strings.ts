import { defineStrings } from '../i18n/define-strings.ts';

export const t = defineStrings({
  en: {
    pages: 'Pages',
    skip: 'Skip to content',
    demo: 'Demo data',
    demoHint: 'Every session here is invented.',
    notFound: 'Page not found',
    notFoundHint: 'Nothing is at this address.',
    forbidden: 'No access',
    forbiddenHint: 'Your role may not open this page.',
    home: 'Go to the start page',
    away: 'The collector did not answer. This page will open as soon as it does.',
    noCode: 'A part of the viewer did not arrive. Check that the collector is running, then reload the page.',
  },
  zh: {
    pages: '页面',
    skip: '跳到正文',
    demo: '演示数据',
    demoHint: '这里的会话均为虚构。',
    notFound: '页面不存在',
    notFoundHint: '这个地址下没有内容。',
    forbidden: '无权访问',
    forbiddenHint: '你的角色不能打开这个页面。',
    home: '返回首页',
    away: '收集器没有响应。恢复后本页会自动打开。',
    noCode: '页面的一部分未能载入。请确认收集器正在运行，然后刷新页面。',
  },
});
