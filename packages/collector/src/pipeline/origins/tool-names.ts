import { byName, setOf, wordsOf } from './name-words.ts';

const CREATES = setOf('create add insert register save put upsert write store new make open submit place');
const CHANGES = setOf(
  `create add insert register save put upsert write submit place update edit modify change set reset patch replace rename
  move delete remove cancel revoke grant assign approve close send forward reply post publish share invite upload pay
  transfer wire refund reimburse charge withdraw deposit buy purchase sell book reserve schedule reschedule issue exchange
  deploy push merge run exec execute bash shell`,
);
/** With one of these in it, as in `refund_status` or `book_search`, a name is not known to be a write's. */
const READS = setOf(
  `get list search find look lookup read fetch query check view show describe count track retrieve browse load calculate
  estimate quote preview validate verify eligibility policy history info information detail details output`,
);
/** These end the name of a write only when it begins with what nobody takes for a noun, as `update_status` does. */
const TOPICS = setOf('status rate rates fee fees limit limits options summary report');
const PLAIN_VERBS = setOf('create add update set change edit modify delete remove send submit save write');
/** A name may end with these, as `orders.cancel` does. */
const LAST_VERBS = setOf('create add insert upsert update delete remove cancel send pay write edit exec execute');
const HANDS_OVER = /^transfer (?:back )?to (?!.*\b(?:account|bank|wallet|card))/;
const CHANGES_IN_CHINESE = /创建|新建|添加|修改|更新|删除|取消|发送|提交|支付|付款|转账|退款|下单|预订|执行/;
const READS_IN_CHINESE = /查|获取|搜索|检索|读取|列表|详情|状态|政策|规则|计算|进度|记录/;

/** Without the server of `mcp__mail__send`, whose name says nothing of the tool. */
const ownWords = (tool: string): string[] => wordsOf(tool.split('__').at(-1) as string);

/** Whether a tool's name plainly says that it changes something or runs code. In doubt, it does not. */
export const isNamedAsWrite = byName((tool): boolean => {
  if (CHANGES_IN_CHINESE.test(tool)) return !READS_IN_CHINESE.test(tool);
  const words = ownWords(tool);
  const [first = '', second = '', last = ''] = [words[0], words[1], words.at(-1)];
  if (PLAIN_VERBS.has(first)) return true;
  if (words.some((word) => READS.has(word)) || HANDS_OVER.test(words.join(' '))) return false;
  // The first word may be a product's, as in `slack_send_message`.
  if (PLAIN_VERBS.has(second) || LAST_VERBS.has(last)) return true;
  return !TOPICS.has(last) && (CHANGES.has(first) || (words.length > 2 && CHANGES.has(second)));
});

/** The words for what a tool makes, such as `ticket` for `create_ticket`. Undefined when it is not named as making any. */
export const madeBy = byName((tool): string[] | undefined => {
  const words = ownWords(tool);
  // `add_user_to_group` takes a user that is there already.
  if (words.some((word) => ['to', 'for', 'from'].includes(word))) return undefined;
  if (!words.some((word) => CREATES.has(word))) return undefined;
  // In `create_order_note`, only the note is new.
  return words.filter((word) => !CREATES.has(word)).slice(-1);
});
