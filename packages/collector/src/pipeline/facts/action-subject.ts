import { readAmount, type Stake } from '@navlog/sdk/conventions';
import { parseJson } from '../dialects/json.ts';

const endingIn = (english: string, chinese: string): RegExp =>
  new RegExp(`(?:(?:^|_)(?:${english})s?|${chinese})(?:_(?:in_)?(?:cents|fen|minor|yuan|usd|cny|eur|text|code))?$`);

/** The keys, in snake case, of what an agent changes when it tries again. */
const HOW_MUCH = endingIn(
  'amount|amt|cent|fen|price|total|sum|value|cost|fee|discount|percent|qty|quantity',
  '金额|价格|单价|总价|总额|数量',
);
const WHY = endingIn(
  'reason|note|comment|memo|remark|message|description|justification|explanation|rationale',
  '原因|理由|备注|说明|附言',
);
const INCIDENTAL = endingIn('currency|idempotency_key|nonce|timestamp|attempt|retry', '币种|货币');
/** A word such as `A1042` or `20261218`. */
const ID_IN_PROSE = /\b(?:[a-z]+[_-]?\d[\w-]*|\d{6,})/gi;
const MAX_DEPTH = 16;

interface Leaf {
  path: string;
  key: string;
  text: string;
}

const snakeCase = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[ -]/g, '_')
    .toLowerCase();

/** Flags and empty values name nothing, and a retry often adds one, such as `force: true`. */
function addLeaves(value: unknown, path: string, key: string, depth: number, leaves: Leaf[]): void {
  if (typeof value === 'number' || (typeof value === 'string' && value.trim() !== '')) {
    leaves.push({ path, key, text: String(value).trim() });
  } else if (typeof value === 'object' && value !== null && depth < MAX_DEPTH) {
    for (const [name, member] of Object.entries(value)) {
      const own = Array.isArray(value) ? key : snakeCase(name.slice(-64));
      addLeaves(member, Array.isArray(value) ? path : `${path}.${own}`, own, depth + 1, leaves);
    }
  }
}

/** What a call acts on: its arguments, in any order, less how much and why. Null when they were not recorded. */
export function subjectOf(recorded: string | null, { amount, currency }: Stake): string | null {
  if (recorded === null) return null;
  const args = parseJson(recorded);
  // Text with no digit is likelier to stand in for the arguments, as `[withheld]` does, than to name anything.
  if (typeof args !== 'object') return /\d/.test(recorded) ? recorded : null;
  const leaves: Leaf[] = [];
  addLeaves(args, '', '', 0, leaves);
  const amountIn = ({ text }: Leaf): number | null => readAmount(text, currency);
  const named = leaves.filter((leaf) => HOW_MUCH.test(leaf.key) && amountIn(leaf) !== null);
  const amounts = new Set(named.length > 0 ? named : leaves.filter((leaf) => amountIn(leaf) === amount).slice(-1));
  const rest = leaves.filter((leaf) => !amounts.has(leaf) && !INCIDENTAL.test(leaf.key));
  const targets = rest.filter(({ key }) => !WHY.test(key)).map(({ path, text }) => `${path}=${text}`);
  // With nothing else to go by, the order may be named in the reason.
  const parts = targets.length > 0 ? targets : new Set(rest.flatMap(({ text }) => text.match(ID_IN_PROSE) ?? []));
  return [...parts].sort().join('\n');
}
