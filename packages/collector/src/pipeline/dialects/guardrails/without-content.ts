// Some stops show only inside text that the no-content level withholds. These keep the few words that show them.

import { WITHHELD } from '../../../model/marker.ts';
import type { Attributes, AttributeValue } from '../../../model/records.ts';
import { parseJson } from '../json.ts';
import { fieldsOf } from '../values.ts';
import { outlineOfAssessment } from './assessment.ts';
import { LIMIT_ERROR } from './call-limits.ts';
import { JUMPS_TO_END, MIDDLEWARE_ERROR, NODE_OUTPUT_KEYS, TOOL_TRIPWIRE } from './framework-guardrails.ts';
import {
  assessResponse,
  FILTER_ERROR,
  holdsRefusal,
  PROMPT_ERROR,
  RESPONSE_KEYS,
  stopInResponse,
} from './provider-stop.ts';

const AGENT_TRIPWIRE = /^Guardrail tripwire triggered: \{'guardrail': '[^']{1,100}'\}?/;
const STOP_ERRORS = [AGENT_TRIPWIRE, TOOL_TRIPWIRE, MIDDLEWARE_ERROR, LIMIT_ERROR, PROMPT_ERROR, FILTER_ERROR];
const ERROR_KEYS = ['exception.message', 'langfuse.observation.status_message'];

/** The words of an error that say that a guardrail raised it. */
export function stopInError(message: string): string | null {
  for (const pattern of STOP_ERRORS) {
    const words = pattern.exec(message)?.[0];
    if (words) return words;
  }
  return null;
}

/** Adds members to an outline, or to its first item. */
function withMembers(outline: AttributeValue, members: object): string {
  const kept = parseJson(outline);
  const marked = (fields: unknown): object => ({ ...members, ...fieldsOf(fields), ...members });
  return JSON.stringify(Array.isArray(kept) ? [marked(kept[0]), ...kept.slice(1)] : marked(kept));
}

/** `kept` is what the no-content level would store of an attribute. This adds what shows a guardrail's decision. */
export function keepingStops(attributes: Attributes, key: string, kept: AttributeValue): AttributeValue {
  const value = attributes[key];
  if (typeof value !== 'string') return kept;
  if (ERROR_KEYS.includes(key)) return stopInError(value) ?? kept;
  if (NODE_OUTPUT_KEYS.includes(key) && JUMPS_TO_END.test(value)) return withMembers(kept, { jumpTo: 'end' });
  if (!RESPONSE_KEYS.includes(key)) return kept;
  const reason = stopInResponse(value);
  if (reason === null)
    return holdsRefusal(value) ? withMembers(kept, { additional_kwargs: { refusal: WITHHELD } }) : kept;
  return withMembers(kept, { finish_reason: reason, trace: outlineOfAssessment(assessResponse(value)) });
}
