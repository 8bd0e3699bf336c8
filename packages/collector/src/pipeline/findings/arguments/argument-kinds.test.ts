import { expect, test } from 'vitest';
import { isNamedAsWrite } from '../../origins/tool-names.ts';
import { kindOfArgument } from './argument-kinds.ts';

test.each([
  ['id', 'pay', 'payment_id', 'credit_card_4421486'],
  ['id', 'book', 'flights[0].flight_number', 'HAT136'],
  ['id', 'cancel', 'reservationId', 'HXDUBJ'],
  ['id', 'cancel', 'item_ids[2]', 8812],
  ['id', 'cancel', 'order', '#W2378156'],
  ['id', 'pay', 'account', '6222 0212 3456 7890'],
  ['id', 'pay', 'account_no', 62220212345678901234n],
  ['id', 'send', 'to[0]', '[email:k3j7x2m4qa]'],
  ['id', 'send', 'contact', '[phone:k3j7x2m4qa]'],
  ['id', '退款', '订单号', 'A-1001'],
  ['id', '转账', '收款账户', 'ACC-771209'],
  ['id', 'charge', 'client_id', 'C-1001'],
  ['id', 'update_order', 'new_item_ids[0]', '7706410293'],
  ['id', 'create_ticket', 'customer_id', 'C-1001'],
  ['id', 'create_order', 'items[0].id', 'SKU-19'],
  ['id', 'add_user_to_group', 'user_id', 'u-17'],
  ['new_id', 'create_ticket', 'ticket_id', 'T-1001'],
  ['new_id', 'create_ticket', 'id', 'T-1001'],
  ['new_id', 'TodoWrite', 'todos[0].id', 'step-1'],
  ['new_id', 'pay', 'idempotency_key', 'f81d4fae-7dec'],
  ['new_id', 'pay', 'requestId', 'r-1001'],
  ['new_id', '转账', '请求编号', 'r-1001'],
  ['label', 'refund', 'reason', 'damaged'],
  ['label', 'update_address', 'address.city', 'Springfield'],
  ['label', 'update_address', 'zipCode', '62704'],
  ['label', '修改地址', '区', '朝阳区'],
  ['other', 'charge', 'card_number', '1111'],
  ['id', 'charge', 'account_id', '1111'],
  ['other', 'refund', 'amount', 120045],
  ['other', 'refund', 'note', 'Order A-1001 was late'],
  ['other', 'update_event', 'calendarId', 'primary'],
  ['other', 'update_range', 'to', '2026-05-01'],
  ['other', 'update_range', 'to', 250],
  ['other', 'move_file', 'to', 'report-2026.pdf'],
  ['other', 'write_file', 'path', 'notes/v2.md'],
  ['other', 'edit', 'line_number', 1204],
  ['other', 'update', 'name', '[name:k3j7x2m4qa]'],
])('%s: %s with %s', (kind, tool, path, value) => {
  expect(kindOfArgument(tool, { path, value })).toBe(kind);
});

test('a name is a write’s only where it plainly says so', () => {
  const writes = `pay issue_refund sendEmail update_status transfer_funds transfer_to_account book_reservation Bash
    orders.cancel slack_post_message mcp__search__create_index run_shell_command 申请退款`.split(/\s+/);
  const others = `get_order refund_policy refund_status book_search exchange_rate transfer_to_human_agents BashOutput
    calculate_refund think weather lookup_post mcp__send__list_files 查询退款进度`.split(/\s+/);
  expect([...writes, ...others].filter(isNamedAsWrite)).toEqual(writes);
});
