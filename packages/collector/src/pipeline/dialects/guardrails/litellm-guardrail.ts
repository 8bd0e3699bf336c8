import type { Stage } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../model/records.ts';
import type { Reading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { guardrailResult } from '../outcome.ts';
import { parseLiteral } from '../read-literal.ts';
import { fieldsOf, label } from '../values.ts';
import { type Assessment, assess, outlineOfAssessment } from './assessment.ts';
import { BLOCK_ERROR, reasonOf } from './litellm-refusal.ts';

/** Its second exporter, which `LITELLM_OTEL_V2` turns on, has the same fields under another prefix. */
export const guardrailField = (a: Attributes, name: string): string | null =>
  label(a[`guardrail_${name}`] ?? a[`litellm.guardrail.${name}`]);

/** A guardrail blocks by raising an HTTP 400, which is logged as its response. */
const RAISED = /^"?(?:400: |deny"?$)/;
/** One that passes the text logs a word, nothing, or the request or reply that it hands on. */
const HANDED_ON = /^"?(?:(?:allow|mask|\{\}|\[\])"?$|\w*Response\(|\{.*?['"]litellm_call_id['"]: )/s;

/** Null when the response does not say what became of the text. */
function assessResponse(response: string): Assessment | null {
  const [blocked, passed] = [RAISED.test(response) || BLOCK_ERROR.test(response), HANDED_ON.test(response)];
  if (blocked || passed) return { blocked, masked: /^"?mask/.test(response), category: null };
  const report = parseLiteral(response);
  const found = assess(report);
  const allowed = fieldsOf(report).action === 'NONE' || guardrailResult(report)?.outcome === 'allow';
  return found.blocked || found.masked || allowed ? found : null;
}

export function guardrailResponseWithoutContent(response: string): string | null {
  const assessment = assessResponse(response);
  return assessment && JSON.stringify(outlineOfAssessment(assessment));
}

/** The mode is the hook that ran, or else all the hooks that the guardrail is set up for. */
function stageOf(mode: string): Stage | null {
  const [before, after] = [/(?:pre|during)_call/.test(mode), mode.includes('post_call')];
  if (before !== after) return before ? 'input' : 'output';
  return !before && mode.includes('mcp_call') ? 'tool' : null;
}

/** A guardrail that could not judge. Without a status, its response is the error of the service behind it. */
export function guardrailError(a: Attributes): string | null {
  const [status, response] = [guardrailField(a, 'status'), guardrailField(a, 'response')];
  if (status === 'guardrail_failed_to_respond') return response ?? status;
  return status === null && response?.startsWith("{'error': ") ? label(fieldsOf(parseLiteral(response)).error) : null;
}

/** `guardrail_status` came after 1.82. Without it, only the guardrail's response tells the outcome. */
function isBlock(a: Attributes, status: string | null, found: Assessment | null): boolean | null {
  if (status === 'success') return false;
  if (status === 'guardrail_flagged') return true;
  if (status === 'guardrail_intervened') return !found?.masked || found.blocked;
  if (status !== null) return null;
  return found?.blocked ?? (/": ?[1-9]/.test(label(a.masked_entity_count) ?? '') ? false : null);
}

export function readGuardrail(a: Attributes): Reading {
  const [status, mode] = [guardrailField(a, 'status'), guardrailField(a, 'mode') ?? ''];
  if (status === 'not_run') return { role: 'wrapper', name: null };
  const response = guardrailField(a, 'response') ?? '';
  const found = assessResponse(response);
  const blocks = isBlock(a, status, found);
  if (blocks === null) return { role: 'unknown' };
  const listed = parseJson(a.guardrail_violation_categories ?? a['litellm.guardrail.violation_categories']);
  return {
    role: 'verdict',
    outcome: blocks ? 'deny' : 'allow',
    enforced: !blocks || (status !== 'guardrail_flagged' && !mode.endsWith('logging_only')),
    rule: guardrailField(a, 'name'),
    reason: reasonOf(response),
    category:
      (Array.isArray(listed) && listed.flatMap((name) => label(name) ?? []).join(', ')) || found?.category || null,
    stage: stageOf(mode),
  };
}
