import { TAG_PREFIX } from '@navlog/sdk/conventions';
import type { RedactionConfig } from '../config.ts';
import { detach } from '../detach.ts';
import { isStructural } from '../no-content.ts';
import { REFERENCE_KEY } from './references.ts';

/** How to read the value under a key. See `field-values.ts`. */
export type Reading =
  | 'password'
  | 'code'
  | 'secret'
  | 'random'
  | 'authorization'
  | 'cookie'
  | 'phone'
  | 'card'
  | 'account'
  | 'document'
  | 'name'
  | 'maybe_name'
  | 'address'
  | 'date'
  | 'plate'
  | 'anything'
  | 'reference'
  | 'thing'
  | 'label'
  | 'content'
  | 'identifier';

/** What a key says about its value. */
export interface Field {
  kind: string;
  reading: Reading;
}

export interface KeyInfo {
  field: Field | undefined;
  /** A key such as `number` or `name`, which means little without the key above it. */
  needsParent: boolean;
  /** A key that only a person has, which tells that a `name` beside it is a person's. */
  isPersonal: boolean;
  /** The key itself cannot hold a sensitive value. */
  isWord: boolean;
  children: Map<string, Field | undefined>;
}

const field = (kind: string, reading: Reading): Field => ({ kind, reading });

export const FIELDS = {
  password: field('password', 'password'),
  maybePassword: field('password', 'secret'),
  code: field('password', 'code'),
  apiKey: field('api_key', 'secret'),
  randomKey: field('api_key', 'random'),
  privateKey: field('private_key', 'secret'),
  token: field('token', 'secret'),
  authorization: field('token', 'authorization'),
  cookie: field('token', 'cookie'),
  phone: field('phone', 'phone'),
  card: field('card', 'card'),
  account: field('card', 'account'),
  iban: field('iban', 'document'),
  ssn: field('us_ssn', 'document'),
  cnId: field('cn_id', 'document'),
  passport: field('passport', 'document'),
  idNumber: field('id_number', 'document'),
  name: field('name', 'name'),
  maybeName: field('name', 'maybe_name'),
  address: field('address', 'address'),
  birthDate: field('birth_date', 'date'),
  plate: field('plate', 'plate'),
  /** The name of an agent, a tool, a product or a place, however much it looks like a person's. */
  thing: field('', 'thing'),
  /** A short text under no key, which may be what a span, a token or an approver is called. */
  label: field('', 'label'),
  /** Any other attribute. It tells only that its value is not a label. */
  content: field('', 'content'),
  reference: field('', 'reference'),
  identifier: field('', 'identifier'),
};

const PERSON =
  'customer|cust|buyer|recipient|receiver|consignee|sender|contact|patient|passenger|traveler|traveller|guest|applicant|' +
  'payee|payer|beneficiary|holder|cardholder|employee|student|candidate|member|person|people|insured|spouse|guardian|driver';
export const CHINESE_ROLES =
  '收件人|收货人|取件人|提货人|预订人|订票人|下单人|购买人|报案人|当事人|寄件人|发件人|发货人|联系人|持卡人|开户人|申请人|收款人|付款人|投保人|被保险?人|受益人|借款人|担保人|乘车人|乘机人|入住人|就诊人|监护人|签收人|法定代表人';
const NUMBER = '(?:_?(?:no|nos|num|numbers?|nbr|号码?))?';

const rule = (words: string, chinese: string, meaning: Field | undefined): [RegExp, Field | undefined] => [
  new RegExp(`(?:(?<![a-z])(?:${words})${chinese && `|${chinese}`})(?:_?\\d{1,2}|_list|_value|_str)?$`),
  meaning,
];

/** A key is judged by how it ends, in snake case. The first rule that matches decides. */
const RULES = [
  rule('(?:session|conversation|thread|chat|group|user|enduser|customer)_?id|uid', '', FIELDS.identifier),
  rule(
    '(?:page|next|continuation|pagination|sync|cursor|idempotency|stop|eos|bos|pad|first|per|max)_token',
    '',
    undefined,
  ),
  rule(
    '(?:ip|mac|e?_?mail|server|host|remote|local|peer|web|url|wallet|memory|bind|listen)_addr(?:ess)?',
    '(?:ip|邮箱|邮件|回调|接口|链接|网页|下载|服务器?|内存|请求)_?地址',
    undefined,
  ),
  rule(
    '[a-z]*pass(?:word|wd|phrase|code)s?(?:_(?:hash|confirm|confirmation|new|old))?|pwd|pw|(?:db|user|smtp|mail|admin|redis|ftp)_pass|security_answer|mnemonic|seed_phrase',
    '密码|密碼|口令|助记词',
    FIELDS.password,
  ),
  rule(
    'pin|pin_code|cvv|cvc|otp|otp_code|totp|(?:security|verification|verify|sms|mfa)_code',
    '验证码|安全码',
    FIELDS.code,
  ),
  rule('pass', '', FIELDS.maybePassword),
  rule('private_?key|priv_key|client_key_data', '私钥', FIELDS.privateKey),
  rule(
    '[a-z]*secrets?|(?:api|app|secret|access|account|auth|license|master|signing|encryption|subscription|client|service)_?keys?(?:_id)?|secret_id|sk|credentials?',
    '密钥|秘钥|金鑰',
    FIELDS.apiKey,
  ),
  rule(
    '[a-z]*token|jwt|bearer|(?:j|php)sess(?:ion)?id|session_key|sig|x_amz_signature|(?:auth|authorization)_code',
    '令牌|凭据',
    FIELDS.token,
  ),
  rule('authorization|auth', '', FIELDS.authorization),
  rule('cookies?', '', FIELDS.cookie),
  rule(
    `(?:(?:tele|cell|mobile)?phones?|mobiles?|tel|cell|fax|msisdn|whatsapp|landline)${NUMBER}|contact_(?:no|number)|caller_id`,
    '(?:电话|電話|手机|手機|座机|传真)(?:号码?|號碼?)?|联系方式',
    FIELDS.phone,
  ),
  rule(`(?:id_?card|resident_id|citizen_id|sfz)${NUMBER}`, '身份证(?:号码?)?|身份号码|身分證(?:字號)?', FIELDS.cnId),
  rule(`(?:ssn|social_security)${NUMBER}`, '', FIELDS.ssn),
  rule(`passport${NUMBER}|passport_id`, '(?:护照|護照)(?:号码?)?', FIELDS.passport),
  rule(
    `(?:national_id|tax_id|drivers?_(?:s_)?licen[cs]e|identity_card)${NUMBER}|(?:id|identity|cert)_?(?:no|number)`,
    '(?:证件|驾驶证|驾照|社保卡?|医保卡?|通行证)号码?',
    FIELDS.idNumber,
  ),
  rule('iban', '', FIELDS.iban),
  rule(
    `(?:(?:bank|credit|debit)?cards?|cc|pan)${NUMBER}`,
    '卡号|卡號|银行卡|信用卡|储蓄卡|借记卡|[账帐]号|[账帐]户',
    FIELDS.card,
  ),
  rule(`bank_account${NUMBER}|(?:account|acct)_?(?:no|num|number)`, '', FIELDS.account),
  rule(
    `(?:(?:${PERSON})s?|full|real|true|first|last|middle|given|family|maiden|legal|billing|shipping)_?names?|surname|name_(?:first|last|given|family|full|on_card)|card_?holder|account_holder`,
    `姓名|户名|${CHINESE_ROLES}`,
    FIELDS.name,
  ),
  rule(
    `(?:${PERSON})s?|(?:user|client|owner|author|account|display|nick|profile|address)(?:e?s)?_?name|attn|signed_by|^name|^fn`,
    '名字|客户名称?|客户|顾客|患者|乘客|旅客|昵称',
    FIELDS.maybeName,
  ),
  rule(
    'addr(?:ess(?:es)?)?(?:_(?:line|detail|full|formatted|text))?|street(?:_name)?|(?:ship|deliver|bill)_to|residence',
    '地址|住址|住所|居住地|门牌号',
    FIELDS.address,
  ),
  rule(
    '(?:dob|d_o_b|date_?of_?birth|birth_?(?:date|day|dt)|bday)s?(?:_(?:year|month|day|[ymd_]{5,10}))?|born(?:_on|_at)?|birth(?:_year)?|year_of_birth',
    '出生(?:日期|年月日?|时间|日)?|生日',
    FIELDS.birthDate,
  ),
  rule(
    `(?:licen[cs]e|number|car|vehicle)?_?plates?${NUMBER}|(?:vehicle|car)_reg(?:istration)?${NUMBER}`,
    '(?:车牌|車牌|号牌|牌照)(?:号码?|號碼?)?',
    FIELDS.plate,
  ),
  rule(
    '(?:agent|assistant|bot|tool|function|model|rule|policy|product|brand|company|merchant|hotel|airline|airport|city|state|country)(?:_?name)?',
    '(?:商品|产品|品牌|公司|商家|店铺|酒店|城市|模型|工具)(?:名称?)?',
    FIELDS.thing,
  ),
  rule('keys?|signature|sign|sid', '', FIELDS.randomKey),
];

const NEEDS_PARENT =
  /^(?:id|name|number|no|num|value|first|last|given|family|full|line_?\d|detail|formatted|text|old|new|year|month|day)$/;
const PERSONAL = /(?<![a-z])(?:e?_?mail(?:_address)?|gender|age)$|邮箱|性别|年龄/;
const PERSONAL_READINGS = new Set<Reading | undefined>(['phone', 'card', 'account', 'document', 'address', 'date']);
const MAX_KEY_LENGTH = 120;
const MAX_CHILDREN = 16;
const MAX_REMEMBERED_KEYS = 20_000;

const snakeCase = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3_$2$4')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}*]+|\*\*+/gu, '_')
    .replace(/^_|_$/g, '');

/** What a key that names nothing sensitive still says of its value. */
function harmlessField(key: string, words: string): Field | undefined {
  if (REFERENCE_KEY.test(words)) return FIELDS.reference;
  if (isStructural(key) || key.startsWith(TAG_PREFIX)) return FIELDS.thing;
  return key.includes('.') ? FIELDS.content : undefined;
}

/** Tells what keys mean, from the built-in rules and those of the config file. */
export class Fields {
  readonly #rules: [RegExp, Field | undefined][];
  readonly #paths: [string[], Field][];
  readonly #hasPatterns: boolean;
  readonly #cache = new Map<string, KeyInfo>();

  constructor({ keys, paths, patterns }: RedactionConfig) {
    this.#hasPatterns = Object.keys(patterns).length > 0;
    const entries = (lists: Record<string, string[]>): [string, Field][] =>
      Object.entries(lists).flatMap(([kind, list]) =>
        list.map((text): [string, Field] => [text, field(kind, 'anything')]),
      );
    const ownRules = entries(keys).map(([key, meaning]) =>
      rule(snakeCase(key).replaceAll('*', '').replaceAll('_', '_?'), '', meaning),
    );
    this.#rules = [...ownRules, ...RULES];
    this.#paths = entries(paths).map(([path, meaning]) => [
      path
        .replace(/^\$|\[[^\]]*\]/g, '')
        .split('.')
        .filter(Boolean),
      meaning,
    ]);
  }

  get hasPaths(): boolean {
    return this.#paths.length > 0;
  }

  info(key: string): KeyInfo {
    const ending = key.length > MAX_KEY_LENGTH ? key.slice(-MAX_KEY_LENGTH) : key;
    let info = this.#cache.get(ending);
    if (!info) {
      info = this.#classify(ending);
      if (this.#cache.size >= MAX_REMEMBERED_KEYS) this.#cache.clear();
      this.#cache.set(detach(ending), info);
    }
    return info;
  }

  /** What a key that needs its parent means there: `number` under `card`. */
  fieldUnder(parent: string, key: string): Field | undefined {
    const { children } = this.info(parent);
    if (children.has(key)) return children.get(key);
    const { field: joined } = this.info(`${parent}.${key}`);
    const meaning = joined === FIELDS.content ? undefined : joined;
    if (children.size < MAX_CHILDREN) children.set(key, meaning);
    return meaning;
  }

  /** The configured path that these keys end with. A path matches at any depth, as a payload recurs inside messages. */
  atPath(keys: string[]): Field | undefined {
    return this.#paths.find(
      ([path]) =>
        path.length <= keys.length &&
        path.every((step, index) => step === '*' || step === keys.at(index - path.length)),
    )?.[1];
  }

  #classify(key: string): KeyInfo {
    // Flattened lists put positions into keys: `customers.0.name`.
    const words = snakeCase(key).replace(/_\d+(?=_)/g, '');
    const matched = this.#rules.find(([pattern]) => pattern.test(words));
    const meaning = this.atPath(key.split('.')) ?? matched?.[1] ?? harmlessField(key, matched ? '' : words);
    return {
      field: meaning,
      needsParent: NEEDS_PARENT.test(words) && meaning?.reading !== 'anything',
      children: new Map(),
      isWord: !this.#hasPatterns && /^[A-Za-z_.-]{0,19}$/.test(key),
      isPersonal: PERSONAL.test(words) || PERSONAL_READINGS.has(meaning?.reading),
    };
  }
}
