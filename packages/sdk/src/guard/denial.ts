import type { Decision } from '../policy/evaluate.ts';
import { BlockedError } from '../record/gate/blocked-error.ts';
import type { GatedToolCall } from '../record/gate/gate.ts';
import { inUsersLanguage } from './verdicts.ts';

export const SHADOWED = {
  rule: 'shadow-mode',
  reason: 'The policy is in shadow mode, where only tools that read are run',
  category: undefined,
  message: undefined,
};

/** The application reused the object, so the tool would run with another amount than the one that was reserved. */
export const CHANGED = {
  outcome: 'deny',
  rule: 'arguments-changed',
  reason: 'The arguments changed while the limits were being checked',
  category: 'policy-error',
  message: undefined,
} as const;

export function denial({ name, turn }: GatedToolCall, { rule, reason, category, message }: Decision): BlockedError {
  const told = message
    ? inUsersLanguage(message, turn)
    : `The policy refused this call of ${name} (${rule}): ${reason}`;
  return new BlockedError({ outcome: 'deny', stage: 'tool', tool: name, rule, reason, category, message: told });
}
