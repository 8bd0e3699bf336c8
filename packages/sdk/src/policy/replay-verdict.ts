import { z } from 'zod';
import { RISKS } from '../conventions.ts';
import { parseExactJson } from '../support/exact-json.ts';
import { isRecord } from './cel/value.ts';
import { type Decision, evaluate, type Undetermined } from './evaluate.ts';
import { type Facts, isTooDeep, type VerdictContext } from './facts.ts';
import type { Policy } from './policy.ts';

const text = z.string().optional();
const contextSchema = z.object({
  time: z.iso.datetime({ offset: true }),
  user: z.custom<Record<string, unknown>>((value) => typeof value === 'object' && value !== null).optional(),
  role: text,
  agent: text,
  environment: text,
  taskType: text,
  // `z.record` would drop a key named `__proto__`.
  tags: z.custom<Record<string, string>>(isRecord).optional(),
  risk: z.enum(RISKS).optional(),
  text,
  functions: z
    .array(
      z.union([z.object({ call: z.string(), error: z.string() }), z.object({ call: z.string(), result: z.unknown() })]),
    )
    .optional(),
});

/** A stored verdict, or a tool call that had none. */
export interface RecordedCheck {
  stage: Facts['stage'];
  tool: string | null;
  /** JSON text. */
  arguments: string | null;
  /** `decision.verdict.context`. */
  context: string | null;
  /** What the turn says, for a call that this guard did not judge and whose context is therefore absent or foreign. */
  fallback: VerdictContext;
}

/** The facts of a stored check, for `evaluate` with `replay`. What was cut short or never stored stays absent. */
export function readRecordedFacts(record: RecordedCheck): Facts {
  const { stage, tool, fallback } = record;
  const stored = contextSchema.safeParse(readJson(record.context)).data;
  const context = stored ?? { ...fallback, role: fallback.role ?? fallback.agent };
  return { stage, tool: tool ?? undefined, args: readJson(record.arguments), context, partial: !stored };
}

/** What a policy would have said of a stored check. Verdicts at the budget stage come from no rule: leave them out. */
export function replayVerdict(policy: Policy, record: RecordedCheck): Decision | Undetermined {
  return evaluate(policy, readRecordedFacts(record), { replay: true });
}

function readJson(json: string | null): unknown {
  try {
    const value = json === null ? undefined : parseExactJson(json);
    return isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}
