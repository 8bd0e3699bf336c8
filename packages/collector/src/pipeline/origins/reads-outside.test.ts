import { expect, test } from 'vitest';
import { readsOutside } from './reads-outside.ts';

test('a name may plainly say that a tool reads the web or mail', () => {
  const names =
    'read_page web_search WebFetch fetch mcp__fetch__fetch fetch_url browser_navigate tavily_search read_email search_emails gmail.list_messages 读取网页';
  expect(names.split(' ').filter((name) => !readsOutside(name))).toEqual([]);
});

test('other tools are not taken for such', () => {
  const names =
    'fetch_invoice search_stock send_email get_user_email get_payment_link get_order_by_email list_webhooks next_page read_file 发送邮件';
  expect(names.split(' ').filter(readsOutside)).toEqual([]);
});
