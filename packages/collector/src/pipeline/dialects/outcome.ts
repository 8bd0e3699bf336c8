import type { Outcome } from '@navlog/sdk/conventions';
import { parseJson } from './json.ts';
import { flag, isFields, label } from './values.ts';

const WORDS: Record<Outcome, string> = {
  allow: 'allow allowed approve approved pass passed permit permitted ok safe audit log warn modify redact',
  deny: 'deny denied block blocked reject rejected refuse refused fail failed unsafe flagged triggered',
  escalate: 'escalate escalated require_approval requires_approval requires_review needs_approval review ask',
};

const OUTCOME_OF = new Map(
  (['allow', 'deny', 'escalate'] as const).flatMap((outcome) =>
    WORDS[outcome].split(' ').map((word) => [word, outcome] as const),
  ),
);

/** What a policy engine's word means. Null for a word that is not known: an outcome is never guessed. */
export function outcomeOf(word: unknown): Outcome | null {
  if (typeof word !== 'string' || word.length > 40) return null;
  return OUTCOME_OF.get(word) ?? OUTCOME_OF.get(word.trim().toLowerCase().replace(/[ -]/g, '_')) ?? null;
}

const WORD_KEYS = ['outcome', 'decision', 'verdict', 'action', 'result', 'status'];
const PASS_KEYS = [
  'allowed',
  'allow',
  'passed',
  'pass',
  'approved',
  'safe',
  'is_safe',
  'isSafe',
  'valid',
  'is_valid',
  'validation_passed',
  'ok',
];
const STOP_KEYS = ['blocked', 'block', 'denied', 'flagged', 'triggered', 'tripwire_triggered', 'tripwireTriggered'];

/** The outcome in what an application's own guardrail returned: a word, or an object with a telling field. */
export function guardrailResult(output: unknown): { outcome: Outcome; reason: string | null } | null {
  const value = parseJson(output) ?? output;
  if (!isFields(value)) {
    const outcome = outcomeOf(value);
    return outcome && { outcome, reason: null };
  }
  const reason = label(value.reason ?? value.explanation ?? value.message);
  const worded = WORD_KEYS.map((key) => outcomeOf(value[key])).find(Boolean);
  if (worded === 'escalate') return { outcome: worded, reason };
  const passes = PASS_KEYS.map((key) => flag(value[key]));
  const stops = STOP_KEYS.map((key) => flag(value[key]));
  if (passes.includes(false) || stops.includes(true)) return { outcome: 'deny', reason };
  if (worded) return { outcome: worded, reason };
  return passes.includes(true) || stops.includes(false) ? { outcome: 'allow', reason } : null;
}
