import { before, type Finding, matchAt } from './finding.ts';

const LOCAL_CHAR = /[\w.+'À-ÖØ-öø-ž-]/;
const DOMAIN =
  /(?:[A-Za-z\dÀ-ž][A-Za-z\dÀ-ž-]{0,62}\.){1,8}(?:xn--[a-z\d]{2,20}|[a-z]{2,24}|[A-Z][A-Za-z]{1,23}|中国|公司)/y;
const FILE_NAME = /\.(?:png|jpe?g|gif|svg|webp|avif|js|mjs|css|json|tsx?|tgz|service)$/i;
const MAX_LOCAL_LENGTH = 128;

export function findEmails(text: string, found: Finding[]): void {
  for (let at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
    const domain = matchAt(DOMAIN, text, at + 1);
    if (!domain || FILE_NAME.test(domain)) continue;
    let start = at;
    while (at - start < MAX_LOCAL_LENGTH && LOCAL_CHAR.test(text.charAt(start - 1))) start--;
    // An apostrophe belongs to O'Brien, and is otherwise a quote.
    start += /^(?:.*(?:\.\.|(?<!(?:^|[._'-])[a-z])'))?[.'+-]*/i.exec(text.slice(start, at))?.[0].length ?? 0;
    // What stands before the host of a URL or a Git remote is a login, which has its own detector.
    const isLogin = text.slice(start, at) === 'git' || /:\/\/[^\s/:"',]*:[^\s/"',]*$/.test(before(text, start, 200));
    if (start < at && !isLogin) found.push({ kind: 'email', start, end: at + 1 + domain.length });
  }
}
