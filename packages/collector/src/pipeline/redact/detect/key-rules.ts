const PERSON =
  'customer|cust|buyer|recipient|receiver|consignee|sender|contact|patient|passenger|traveler|traveller|guest|applicant|' +
  'payee|payer|beneficiary|holder|cardholder|employee|student|candidate|member|person|people|insured|spouse|guardian|driver';
export const CHINESE_ROLES =
  '收件人|收货人|取件人|提货人|预订人|订票人|下单人|购买人|报案人|当事人|寄件人|发件人|发货人|联系人|持卡人|开户人|申请人|收款人|付款人|投保人|被保险?人|受益人|借款人|担保人|乘车人|乘机人|入住人|就诊人|监护人|签收人|法定代表人';
const NUMBER = '(?:_?(?:no|nos|num|numbers?|nbr|号码?))?';

/**
 * A key is judged by how it ends, in snake case. A rule is its English words, its Chinese words and its
 * field. The first that matches decides.
 */
export const KEY_RULES = [
  ['(?:session|conversation|thread|chat|group|user|enduser|customer)_?id|uid', '', 'identifier'],
  ['(?:page|next|continuation|pagination|sync|cursor|idempotency|stop|eos|bos|pad|first|per|max)_token', '', undefined],
  [
    '(?:ip|mac|e?_?mail|server|host|remote|local|peer|web|url|wallet|memory|bind|listen)_addr(?:ess)?',
    '(?:ip|邮箱|邮件|回调|接口|链接|网页|下载|服务器?|内存|请求)_?地址',
    undefined,
  ],
  [
    '[a-z]*pass(?:word|wd|phrase|code)s?(?:_(?:hash|confirm|confirmation|new|old))?|pwd|pw|(?:db|user|smtp|mail|admin|redis|ftp)_pass|security_answer|mnemonic|seed_phrase',
    '密码|密碼|口令|助记词',
    'password',
  ],
  ['pin|pin_code|cvv|cvc|otp|otp_code|totp|(?:security|verification|verify|sms|mfa)_code', '验证码|安全码', 'code'],
  ['pass', '', 'maybePassword'],
  ['private_?key|priv_key|client_key_data', '私钥', 'privateKey'],
  [
    '[a-z]*secrets?|(?:api|app|secret|access|account|auth|license|master|signing|encryption|subscription|client|service)_?keys?(?:_id)?|secret_id|sk|credentials?',
    '密钥|秘钥|金鑰',
    'apiKey',
  ],
  [
    '[a-z]*token|jwt|bearer|(?:j|php)sess(?:ion)?id|session_key|sig|x_amz_signature|(?:auth|authorization)_code',
    '令牌|凭据',
    'token',
  ],
  ['authorization|auth', '', 'authorization'],
  ['cookies?', '', 'cookie'],
  [
    `(?:(?:tele|cell|mobile)?phones?|mobiles?|tel|cell|fax|msisdn|whatsapp|landline)${NUMBER}|contact_(?:no|number)|caller_id`,
    '(?:电话|電話|手机|手機|座机|传真)(?:号码?|號碼?)?|联系方式',
    'phone',
  ],
  [`(?:id_?card|resident_id|citizen_id|sfz)${NUMBER}`, '身份证(?:号码?)?|身份号码|身分證(?:字號)?', 'cnId'],
  [`(?:ssn|social_security)${NUMBER}`, '', 'ssn'],
  [`passport${NUMBER}|passport_id`, '(?:护照|護照)(?:号码?)?', 'passport'],
  [
    `(?:national_id|tax_id|drivers?_(?:s_)?licen[cs]e|identity_card)${NUMBER}|(?:id|identity|cert)_?(?:no|number)`,
    '(?:证件|驾驶证|驾照|社保卡?|医保卡?|通行证)号码?',
    'idNumber',
  ],
  ['iban', '', 'iban'],
  [
    `(?:(?:bank|credit|debit)?cards?|cc|pan)${NUMBER}`,
    '卡号|卡號|银行卡|信用卡|储蓄卡|借记卡|[账帐]号|[账帐]户',
    'card',
  ],
  [`bank_account${NUMBER}|(?:account|acct)_?(?:no|num|number)`, '', 'account'],
  [
    `(?:(?:${PERSON})s?|full|real|true|first|last|middle|given|family|maiden|legal|billing|shipping)_?names?|surname|name_(?:first|last|given|family|full|on_card)|card_?holder|account_holder`,
    `姓名|^[姓名]|姓氏|户名|${CHINESE_ROLES}`,
    'name',
  ],
  [
    `(?:${PERSON})s?|(?:user|client|owner|author|account|display|nick|profile|address)(?:e?s)?_?name|attn|signed_by|^name|^fn`,
    '名字|客户名称?|客户|顾客|患者|乘客|旅客|昵称',
    'maybeName',
  ],
  [
    'addr(?:ess(?:es)?)?(?:_(?:line|detail|full|formatted|text))?|street(?:_name)?|(?:ship|deliver|bill)_to|residence',
    '地址|住址|住所|居住地|门牌号',
    'address',
  ],
  [
    '(?:dob|d_o_b|date_?of_?birth|birth_?(?:date|day|dt)|bday)s?(?:_(?:year|month|day|[ymd_]{5,10}))?|born(?:_on|_at)?|birth(?:_year)?|year_of_birth',
    '出生(?:日期|年月日?|时间|日)?|生日',
    'birthDate',
  ],
  [
    `(?:licen[cs]e|number|car|vehicle)?_?plates?${NUMBER}|(?:vehicle|car)_reg(?:istration)?${NUMBER}`,
    '(?:车牌|車牌|号牌|牌照)(?:号码?|號碼?)?',
    'plate',
  ],
  [
    '(?:agent|tool|function|model|rule|policy|product|brand|company|merchant|hotel|airline|airport|city|country)(?:_?name)?|(?:assistant|bot)_?name',
    '(?:商品|产品|品牌|公司|商家|店铺|酒店|城市|模型|工具)(?:名称?)?',
    'thing',
  ],
  ['keys?|signature|sign|sid', '', 'randomKey'],
] as const;
