import type { Leaf } from '@navlog/sdk/origins';
import { MARKER_PATTERN } from '../../../model/marker.ts';
import { byName, setOf, wordsOf } from '../../origins/name-words.ts';
import { madeBy } from '../../origins/tool-names.ts';

/**
 * `id` names something that is there already, and `new_id` something that the call makes. A `label` is a word from a
 * short list, which any text may hold by chance.
 */
export type ArgumentKind = 'id' | 'new_id' | 'label' | 'other';

const ID_ENDINGS = setOf('id ids uuid guid');
const NUMBER_ENDINGS = setOf('number numbers no num nr code ref reference');
const NUMBERED = setOf(
  `order account acct flight invoice tracking booking reservation confirmation ticket card phone mobile policy case claim
  customer member contract serial routing transaction payment shipment coupon promo voucher passport`,
);
/** Keys that hold an id when their value looks like one. */
const HOLDERS = setOf(
  `order orders account accounts acct iban sku flight invoice booking reservation ticket card wallet customer user
  recipient recipients payee beneficiary receiver to cc bcc email emails phone mobile`,
);
/** An id with one of these in its key is the caller's to choose, or the plumbing's. */
const CHOSEN = setOf(
  'idempotency idempotent dedup dedupe deduplication nonce request correlation trace span call external session',
);
const LABELS = setOf(
  'reason status state type kind category priority currency unit language locale format mode method',
);
/** The user's own may be inside the marker of an address, and a page may well name the same. */
const PLACE =
  /(?:^| )(?:city|province|district|county|country|zip|(?:zip|post|postal) ?code)$|^(?:省份?|城?市|区县?|县|国家|邮编)$/;
const MAX_PLACE_CHARS = 24;
/** A card or an account goes by its last four digits, which its marker hides. */
const SHORTENED = setOf('card account acct phone mobile');
const ID_IN_CHINESE = /(?:[单账帐卡编班户机证票]号|号码|订单|[账帐]户|航班|收[款件]人|收款方|邮箱)$/;
const CHOSEN_IN_CHINESE = /幂等|请求|流水/;
const LABEL_IN_CHINESE = /(?:原因|状态|类型|类别|币种|单位|方式)$/;

const MARKER = new RegExp(`^${MARKER_PATTERN.source}$`);
const ID_MARKERS = setOf('email phone card iban us_ssn cn_id passport id_number plate');
/** One token with a digit or an at sign, a code in capitals, or digits in groups. */
const ID_SHAPE = /^(?:(?=.*[\d@])[\w#+@.:=|-]+|[A-Z]{6,}|\+?[A-Z]{0,2}\d[\d ()-]+)$/;
const DATE_OR_AMOUNT = /^(?:\d{4}-\d\d?(?:-\d\d?)?(?:[T ].*)?|\d\d?:\d\d.*|-?\d+\.\d+|v?\d+(?:\.\d+)+)$/;
const FILE_NAME = /^[^@]*\.[a-z][a-z\d]{0,4}$/i;
const MAX_ID_CHARS = 100;
/** Under a key such as `to` or `order`, a short number is more often a quantity or a position. */
const MIN_HELD_CHARS = 5;

interface Key {
  role: 'id' | 'holder' | 'chosen' | 'label' | 'place' | 'other';
  /** What it is the id of, such as `ticket`. */
  of?: string | undefined;
  mayBeEnding?: boolean;
}

const readKey = byName((key): Key => {
  const words = wordsOf(key);
  const [before, last = ''] = [words.at(-2), words.at(-1)];
  if (words.some((word) => CHOSEN.has(word)) || CHOSEN_IN_CHINESE.test(key)) return { role: 'chosen' };
  if (PLACE.test(words.join(' '))) return { role: 'place' };
  if (ID_ENDINGS.has(last) || (NUMBER_ENDINGS.has(last) && NUMBERED.has(before ?? '')))
    return { role: 'id', of: before, mayBeEnding: NUMBER_ENDINGS.has(last) && SHORTENED.has(before ?? '') };
  if (HOLDERS.has(last) || ID_IN_CHINESE.test(last)) return { role: 'holder' };
  return { role: LABELS.has(last) || LABEL_IN_CHINESE.test(last) ? 'label' : 'other' };
});

/** `flight_number`, of `flights[0].flight_number`. An item of a list has the list's key. */
function keyOf(path: string): string {
  const key = path.slice(path.lastIndexOf('.') + 1);
  return key.endsWith(']') ? key.slice(0, key.indexOf('[')) : key;
}

function isMadeBy(tool: string, path: string, of: string | undefined): boolean {
  const made = madeBy(tool);
  if (!made) return false;
  // A bare `id` is that of the object around it, and `items[0].id` of `create_order` is a product's.
  const owner = of ?? wordsOf(path).at(-2);
  return owner === undefined || made.some((word) => word.replace(/s$/, '') === owner.replace(/s$/, ''));
}

/** What an argument of a write is, by its key and its shape. */
export function kindOfArgument(tool: string, { path, value }: Leaf): ArgumentKind {
  const text = value === null || typeof value === 'boolean' ? '' : String(value);
  if (text === '' || text.length > MAX_ID_CHARS) return 'other';
  const { role, of, mayBeEnding } = readKey(keyOf(path));
  const marked = text[0] === '[' ? MARKER.exec(text)?.[1] : undefined;
  if (marked !== undefined) return ID_MARKERS.has(marked) || role === 'id' ? 'id' : 'other';
  if (role === 'label') return /^[\p{L}_ -]{1,24}$/u.test(text) ? 'label' : 'other';
  if (role === 'place') return text.length <= MAX_PLACE_CHARS ? 'label' : 'other';
  if (role === 'other' || !ID_SHAPE.test(text) || DATE_OR_AMOUNT.test(text)) return 'other';
  if (mayBeEnding && /^\d{4}$/.test(text)) return 'other';
  if (role === 'chosen') return 'new_id';
  if (role === 'holder') return text.length < MIN_HELD_CHARS || FILE_NAME.test(text) ? 'other' : 'id';
  return isMadeBy(tool, path, of) ? 'new_id' : 'id';
}
