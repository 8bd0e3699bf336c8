import { wordsOf } from './name-words.ts';

const anyOf = (words: string): RegExp => new RegExp(`\\b(?:${words.replaceAll(' ', '|')})\\b`);

const ALWAYS = anyOf(
  'web(?:search|fetch|pages?)? browser? browsing internet scraper? crawl(?:er)? curl wget tavily firecrawl serp(?:api|er) duckduckgo ddg bing wikipedia',
);
const PLACES = anyOf('urls? (?:web)?sites? https? html pages? links? e?mails? gmail inbox mailbox google brave news');
const READS = anyOf('read fetch get open visit load download search list check retrieve extract request view context');
/** `get_user_email` gives an address, and `get_payment_link` a link that the application made. */
const OWN = anyOf('send create update delete reply address user customer account payment by next');
const CHINESE = /网页|联网|网络搜索|浏览器|爬取|抓取|收件箱|(?:读取?|查看|查收|获取|搜索)邮件/;

/** Whether a tool's name plainly says that it reads the web or mail, where anyone may write. */
export function readsOutside(name: string): boolean {
  const words = wordsOf(name).join(' ');
  if (ALWAYS.test(words) || CHINESE.test(name) || /^(?:.*\bfetch )?fetch$/.test(words)) return true;
  return PLACES.test(words) && READS.test(words) && !OWN.test(words);
}
