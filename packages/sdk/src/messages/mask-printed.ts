// Python gives a model `str(result)` as often as JSON, and its JSON may hold `NaN`. Other programs cut JSON short, or
// put words before it. None of that parses, so the fields are found in the text.

const STRING = /(?<![\p{L}\d])b?(?:'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?)/u.source;
const NAME = /(?<![\p{L}\d_])[\p{L}_][\p{L}\d_]*=/u.source;
const TOKEN = new RegExp(`(${STRING})(\\s*:\\s*)?|(${NAME})|[[\\](){},]`, 'gu');
const OPENING = /[[({]/g;
/** A Pydantic model prints its fields with no brackets round them. */
const BARE_FIELDS = new RegExp(`^${NAME}`, 'u');

interface Hidden {
  start: number;
  depth: number;
  /** Java prints text with no quotes, so after `name=` a comma may be part of the value. */
  endsAtComma: boolean;
  shown: string;
}

/**
 * Replaces the values of fields in printed data: `{'phone': '1'}`, `Order(phone='1')` or `Order[phone=1]`. `standIn`
 * gives what to show for a field, if it is hidden. Prose outside brackets is left alone.
 */
export function maskPrinted(text: string, standIn: (field: string) => string | undefined): string {
  let [masked, copied, at] = ['', 0, 0];
  let depth = BARE_FIELDS.test(text) ? 1 : 0;
  let hidden: Hidden | undefined;
  const endHidden = (end: number): void => {
    if (!hidden) return;
    masked += text.slice(copied, hidden.start) + hidden.shown;
    copied = end;
    while (copied > hidden.start && /[\s,]/.test(text.charAt(copied - 1))) copied--;
    hidden = undefined;
  };

  for (;;) {
    const pattern = depth > 0 ? TOKEN : OPENING;
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (!found) break;
    const [token, string, colon, name] = found;
    at = found.index + token.length;
    const closes = ')]}'.includes(token);
    const isNext = hidden?.endsAtComma ? token === ',' : name !== undefined && /\s/.test(text.charAt(found.index - 1));
    if (hidden?.depth === depth && (closes || isNext)) endHidden(found.index);
    if (closes) depth--;
    else if ('([{'.includes(token)) depth++;
    const field = hidden ? undefined : (name?.slice(0, -1) ?? (colon && string && unquote(string)));
    const shown = field && standIn(field);
    const quote = string?.at(-1) ?? "'";
    if (shown) hidden = { start: at, depth, endsAtComma: !name, shown: quote + shown + quote };
  }
  endHidden(text.length);
  return masked + text.slice(copied);
}

/** Python's `json.dumps` escapes every Chinese character. */
function unquote(string: string): string {
  return string.slice(1, -1).replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}
