import { z } from 'zod';
import { RISKS } from '../conventions.ts';
import { ORIGIN_KINDS } from '../origins/source.ts';
import { parseExactJson } from '../support/exact-json.ts';
import { isRecord } from './cel/value.ts';
import { type Decision, evaluate, type Undetermined } from './evaluate.ts';
import { type Facts, type History, isTooDeep, type VerdictContext } from './facts.ts';
import { type Amount, fromUnits, toUnits } from './limits/amount.ts';
import { applyLimits } from './limits/apply-limits.ts';
import { type Asked, askedOf, claimsOf } from './limits/claims.ts';
import { LIMIT_HOLDERS } from './limits/limit-schema.ts';
import type { Policy } from './policy.ts';

const text = z.string().optional();
const origin = z.enum(ORIGIN_KINDS);
const historySchema = z.object({
  answers: z.array(
    z.object({ call: z.string(), result: z.union([z.boolean(), z.int(), origin, z.array(origin), z.null()]) }),
  ),
  marks: text,
  gap: text,
});
/** A figure that redaction hid leaves the rest of use. */
const figure = z.number().catch(Number.NaN);
const useSchema = z.object({
  id: z.string(),
  per: z.enum(LIMIT_HOLDERS),
  windowMs: z.number().nullable(),
  max: figure,
  used: figure,
  amount: figure,
});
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
  replaced: z.array(z.string()).optional(),
  // Without one of these the rest is still of use.
  history: historySchema.optional().catch(undefined),
  session: text.catch(undefined),
  limits: z.array(useSchema).optional().catch(undefined),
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
  /** Rebuilt from the session, for what a policy asks that the context does not answer. */
  history?: History | undefined;
}

/** The facts of a stored check, for `evaluate` with `replay`. What was cut short or never stored stays absent. */
export function readRecordedFacts(record: RecordedCheck): Facts {
  const { stage, tool, fallback, history } = record;
  const stored = contextSchema.safeParse(readJson(record.context)).data;
  const context = stored
    ? { ...stored, session: fallback.session ?? stored.session }
    : { ...fallback, role: fallback.role ?? fallback.agent };
  return { stage, tool: tool ?? undefined, args: readJson(record.arguments), context, history, partial: !stored };
}

/**
 * What a policy would have said of a stored check, with each limit's total as the guard found it. Verdicts at the budget
 * stage come from no rule: leave them out.
 */
export function replayVerdict(policy: Policy, record: RecordedCheck): Decision | Undetermined {
  const facts = readRecordedFacts(record);
  const claimed = claimsOf(policy, facts, { replay: true });
  const used = askedOf(claimed).map((claim) => recordedTotal(claim, facts.context));
  return applyLimits(evaluate(policy, facts, { replay: true }), claimed, used);
}

/** A limit's total as the guard found it, if it asked about the same one for the same amount. */
export function recordedTotal({ id, per, windowMs, amount }: Asked, { limits }: VerdictContext): Amount | undefined {
  const use = limits?.find((each) => each.id === id);
  const isSame = use?.per === per && use.windowMs === windowMs && use.amount === Number(amount);
  return isSame && use.used >= 0 ? fromUnits(toUnits(String(use.used))) : undefined;
}

function readJson(json: string | null): unknown {
  try {
    const value = json === null ? undefined : parseExactJson(json);
    return isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}
