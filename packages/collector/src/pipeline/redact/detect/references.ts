import { anyOf, before } from './finding.ts';

// Words for numbers that belong to things and not to people. A postmortem needs these.
const THING =
  'order|ord|trade|txn|tx|transaction|invoice|inv|receipt|ticket|case|serial|tracking|waybill|shipment|sku|isbn|ean|upc|' +
  'barcode|batch|run|job|build|pipeline|snowflake|ref|reference|seq|sequence|nonce|offset|po|booking|confirmation';
const THING_WITH_ID =
  'msg|message|event|request|req|trace|span|tenant|product|item|payment|refund|application|task|shop|store|merchant|' +
  'file|record|coupon|part|model|error|post|tweet|comment|workflow|artifact|org|project|policy|contract';
const ID = 'ids?|no|num|number|sn|code';
const QUANTITY =
  'timestamp|ts|epoch|ms|ns|nanos?|millis|micros|seconds|bytes|size|length|count|total|balance|' +
  'cents|tokens|duration|elapsed|expires|revenue';
const VERSION = 'version|ver|release|firmware|kernel|sdk|driver|版本号?|固件|内核|驱动';
const CHINESE =
  '(?:订单|工单|运单|快递|流水|交易|批次|序列|发票|货|单|条码|合同|消息|雪花|任务|请求|事件|商品|商户|租户)(?:编?号|号码|编码|_?id)|' +
  '订单|工单|运单|流水|条码|时间戳|余额|总额|总数|数量|大小|耗时|字节数?';

/** What one call would move. A model fills these in, at times with a number that the user gave for another purpose. */
const AMOUNT = '(?:(?<![a-z])(?:amount|price)|金额)';
/** An amount that is as long as a phone number is round, or has a fraction. */
const PLAUSIBLE_AMOUNT = /^[+-]?(?:\d{1,9}|\d+\.\d+|\d+0{5})$/;
const BARE_NUMBER = /^[\d .-]+$/;

const reference = (gap: string): string =>
  anyOf(
    `(?<![a-z])${anyOf(`(?:${THING})s?(?:${gap}(?:${ID}))?`, `(?:${THING_WITH_ID})${gap}(?:${ID})`, QUANTITY)}`,
    CHINESE,
  );

const LINK = `(?:[\\s_"'*\`:：=#№>|(（/-]|is|was|of|[是为]){0,6}`;
const LABEL_BEFORE = new RegExp(`(?:${reference('[ _-]?')}${LINK}|[$¥￥€£] ?)$`, 'i');
const AMOUNT_BEFORE = new RegExp(`${AMOUNT}${LINK}$`, 'i');
const UNIT_AFTER =
  /^ ?(?:字节|毫秒|纳秒|美?元|条记录|(?:bytes|[kmg]i?b|[mnµ]s|tokens|rows|records|usd|cny|eur|rmb)\b)/i;
const VERSION_BEFORE = new RegExp(`(?:${VERSION}|build|upgraded? (?:from|to)|升级[到至]|==|>=)${LINK}$`, 'i');

/** Matches a key in snake case whose number is a reference, a quantity or a version. */
export const REFERENCE_KEY = new RegExp(`${anyOf(reference('_?'), `(?<![a-z])(?:${VERSION})`, '_at')}$`);

export const AMOUNT_KEY = new RegExp(`${AMOUNT}$`);

/** Whether a whole value is a number that its key accounts for. */
export const isKeptNumber = (reading: string | undefined, value: string): boolean =>
  reading === 'amount' ? PLAUSIBLE_AMOUNT.test(value) : reading === 'reference' && BARE_NUMBER.test(value);

/** Whether the words around a number say that it is an order number, a quantity or the like. */
export function isReference(text: string, start: number, end: number): boolean {
  const label = before(text, start, 32);
  if (LABEL_BEFORE.test(label) || UNIT_AFTER.test(text.slice(end, end + 10))) return true;
  return AMOUNT_BEFORE.test(label) && PLAUSIBLE_AMOUNT.test(text.slice(start, end));
}

export const isVersion = (text: string, start: number): boolean =>
  VERSION_BEFORE.test(before(text, start, 24)) || /(?:^|[\s("])[A-Z][A-Za-z]+\/$|[a-z]-$/.test(before(text, start, 24));
