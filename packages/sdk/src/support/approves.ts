// Each pattern is one whole clause, so "no problem" is no refusal and "not approved" no approval.
const YES =
  /^(y|yes|yep|yeah|true|ok|okay|sure|lgtm|(i )?(approve|accept|allow|confirm|agree)( it)?|approved|accepted|allowed|confirmed|agreed|continue|proceed|go ahead|do it|(我)?(同意|批准|确认|允许)(执行)?|是的?|好的?|可以|行|通过|已批准|继续|执行)$/;
const NO =
  /^(n|no|nope|false|(i )?(reject|deny|decline|refuse|cancel)( it)?|rejected|denied|declined|refused|cancell?ed|ignore|abort|stop|not (approved|allowed)|(do not|don'?t)( (do|run|send|pay|approve|proceed|continue)( it| that| this)?)?|(我)?(不同意|不批准|不允许|拒绝)|否|不|不是|不行|不可以|不通过|(不要|别)(执行)?|已?驳回|已拒绝|取消|停止)$/;
const COURTESY = /\b(please|thanks|thank you)\b|谢谢|请|吧/g;
const MAX_CHARS = 500;

/** The middleware's decisions and Agent Inbox's responses that no plain word covers. An edited call runs. */
const TYPES = new Map<unknown, boolean>([
  ['edit', true],
  ['respond', false],
]);
const TELLING_KEYS = /^(type|action|decision|answer|response|value|(is_?)?(approved?|accept(ed)?|confirm(ed)?))$/i;

function readWords(text: string): boolean | undefined {
  if (text.length > MAX_CHARS) return undefined;
  const plain = text.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(COURTESY, '');
  const clauses = plain.split(/[,.;:!。、\n]/).flatMap((clause) => clause.trim() || []);
  const [first] = clauses;
  if (first === undefined) return undefined;
  // A yes with anything added may have a condition. A no with a reason is still a no.
  if (clauses.every((clause) => YES.test(clause))) return true;
  return NO.test(first) && !clauses.some((clause) => YES.test(clause)) ? false : undefined;
}

function readPlain(value: unknown): boolean | undefined {
  if (typeof value === 'boolean') return value;
  return typeof value === 'string' ? readWords(value) : undefined;
}

/** Whether the value that a graph is resumed with approves. Undefined unless it clearly says yes or no. */
export function approves(value: unknown): boolean | undefined {
  if (typeof value !== 'object' || value === null) return readPlain(value);
  const readings = Object.entries(value).flatMap(([key, said]) => {
    if (!TELLING_KEYS.test(key)) return [];
    const reading = (key === 'type' ? TYPES.get(said) : undefined) ?? readPlain(said);
    // These two may only name the subject, as in `{ action: 'refund', approved: true }`.
    return reading === undefined && (key === 'type' || key === 'action') ? [] : [reading];
  });
  if (readings.includes(false)) return readings.includes(true) ? undefined : false;
  return readings.includes(undefined) ? undefined : readings[0];
}
