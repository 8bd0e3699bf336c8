import { anyOf, before, eachMatch, endOf, type Finding, HAS_HAN, matchAt } from './finding.ts';

const HAN = '[\\u4e00-\\u9fff]';
const COUNT = '(?:[A-Za-z]?\\d{1,5}[A-Za-z]?|[A-Za-z]|[一二三四五六七八九十]{1,3})';
const ESTATE = '小区|花园|家园|公寓|大厦|大楼|广场|中心|新村|社区|公馆|山庄|园区|[苑园城府湾庭里]';
const UNIT = '号楼|号院|单元|[号號栋棟幢座楼樓层室期区组弄房户]';
/** What makes an address point at a door. A city or a street alone is left. */
const CHINESE_DOOR = new RegExp(
  anyOf(
    `(?:[路街道巷弄村屯]|胡同)(?:[东西南北中一二三四五六七八九十]段?)? ?[甲乙丙]?(?:\\d{1,5}(?:-\\d{1,4})?|[一二三四五六七八九十百]{1,5}) ?(?:[号號](?!线)|[弄组])`,
    `(?:${ESTATE})(?:[东西南北一二三四五]区)? ?(?:${COUNT} ?(?:号楼|单元|[栋棟幢座])|\\d{1,3}-\\d{1,2}-\\d{3,4})`,
  ),
  'g',
);
const CHINESE_REST = new RegExp(
  `(?: ?(?:(?:(?![的是在到和或请电联收])(?:${HAN}|[A-Z])){1,10}?(?:${ESTATE})|[东西南北]区|(?:(?![的是在到和或请电联收共第])${HAN}){0,8}?${COUNT} ?(?:${UNIT})|-?[A-Z]?\\d{1,4}(?:-\\d{1,4}){1,3}(?!\\d)[室号]?|(?<=[楼元栋幢座层])\\d{3,4}(?!\\d))){0,8}`,
  'y',
);
const REGION = new RegExp(
  '北京|上海|天津|重庆|河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南|陕西|甘肃|青海|' +
    '台湾|内蒙古|广西|西藏|宁夏|新疆|香港|澳门|广州|深圳|杭州|成都|武汉|西安|南京|长沙|青岛|昆明|苏州|郑州|厦门|合肥|济南|沈阳|大连',
);
const LEAD_IN = /^.*(?:地址|住址|改成|[到至在是为往去从于住寄送的了我你请])(?=.{2})/;

const PROPER = "(?:[A-Z][A-Za-z'’.-]{0,24}|\\d{1,3}(?:st|nd|rd|th))";
const STREET_TYPE =
  '(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Place|Pl|Terrace|Way|Parkway|Pkwy|Highway|Hwy|Circle|Square|Crescent|Close|Mews|Trail|Gardens|Alley|Plaza)\\b';
const FLAT = '(?:Apt|Apartment|Suite|Ste|Unit|Floor|Flat|Room|#)\\.? ?#?(?:[A-Z]?\\d{1,5}[A-Z]?|[A-Z])\\b';
const POSTCODE = '(?:[A-Z]{2} \\d{5}(?:-\\d{4})?|[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2}|[A-Z]\\d[A-Z] ?\\d[A-Z]\\d)\\b';
const LATIN_REST = `(?: [NS][EW]\\b)?(?:\\.?,? ${FLAT})?(?:\\.?[,\\n] ?(?:[A-Z][a-z]{1,20},? ){1,3}${POSTCODE})?`;
const HOUSE = '\\d{1,6}[A-Za-z]?';
const GERMANIC = `[A-ZÄÖÜ][a-zäöüß-]{2,30}(?:stra(?:ß|ss)e|str\\.|weg|platz|allee|gasse|straat) ${HOUSE}(?:, \\d{4,5} [A-ZÄÖÜ][a-zäöüß]{1,30})?`;
const LATIN = new RegExp(
  `(?<![\\w.:/-])${HOUSE} (?:${PROPER} ){1,4}(?:${STREET_TYPE}|(?=${FLAT})${FLAT})${LATIN_REST}|\\bP\\.? ?O\\.? Box \\d{1,6}${LATIN_REST}|${GERMANIC}`,
  'g',
);

/** A street address of any wording, for a place where a cue says that one begins. */
export const CUED_ADDRESS = new RegExp(
  anyOf(
    `(?:${FLAT},? )?${HOUSE},? (?:(?:rue|avenue|via|calle)(?: de| la| du| des){0,2} )?${PROPER}(?: (?!${FLAT})${PROPER}){0,4}(?<!\\.)${LATIN_REST}`,
    `${HOUSE}(?: [a-z]{2,20}){1,3} ${STREET_TYPE.toLowerCase()}(?:,? (?:apt|unit|suite|flat)\\.? ?\\w{1,5})?`,
    GERMANIC,
    `(?=${HAN}{1,20}?[省市区县镇乡村路街道园苑厦])(?![^，。]{0,6}[的了吗不])${HAN}{2,30}?(?:${COUNT}(?:${UNIT})(?<![一二三][期区])|${ESTATE.replace(/\|\[.*/, '')})${CHINESE_REST.source}`,
  ),
  'y',
);

function chineseStart(text: string, door: number): number {
  const left = before(text, door, 40);
  let from = left.length;
  while (from > 0 && /[\u4e00-\u9fff]/.test(left.charAt(from - 1))) from--;
  const run = left.slice(from);
  // The last lead-in word before the region, or the last of all when no region is named.
  const region = run.search(REGION);
  const isNamed = region >= 0 && !/[到至往]|地址|改[成为]/.test(run.slice(region));
  return door - run.length + (isNamed ? region : (LEAD_IN.exec(run)?.[0].length ?? 0));
}

/** Finds street addresses by their shape. */
export function findAddresses(text: string, found: Finding[]): void {
  if (HAS_HAN.test(text))
    eachMatch(CHINESE_DOOR, text, (match) => {
      const start = chineseStart(text, match.index);
      const end = endOf(match) + matchAt(CHINESE_REST, text, endOf(match)).length;
      // 知道3号 and 频道5号 end like a street, but have no street's name before them.
      if (
        start === match.index ||
        /^[知频通渠轨报赛线链思网电]道|^[线链思网电]路/.test(text.slice(match.index - 1, end))
      )
        return;
      found.push({ kind: 'address', start, end });
      CHINESE_DOOR.lastIndex = end;
    });
  if (/\d/.test(text))
    eachMatch(LATIN, text, (match) => found.push({ kind: 'address', start: match.index, end: endOf(match) }));
}
