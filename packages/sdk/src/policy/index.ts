export { conditionResults } from './condition-results.ts';
export { durationSchema } from './duration.ts';
export { type Decision, evaluate, type Undetermined } from './evaluate.ts';
export type { EvaluateOptions } from './evaluate-options.ts';
export type {
  EarlierCall,
  Facts,
  FunctionResult,
  History,
  HistoryAnswer,
  HistoryRecord,
  LimitUse,
  VerdictContext,
} from './facts.ts';
export { FileError } from './file-error.ts';
export { type Amount, fromUnits, toUnits } from './limits/amount.ts';
export { applyLimits, enforceLimits, exceeds, type UnsureTotal, usesOf } from './limits/apply-limits.ts';
export { askedOf, type Claim, type Claims, claimsOf } from './limits/claims.ts';
export { Ledger } from './limits/ledger.ts';
export { LIMIT_HOLDERS, MAX_WINDOW_MS, type Per } from './limits/limit-schema.ts';
export { type ParsePolicyOptions, parsePolicy } from './parse-policy.ts';
export { parseYaml } from './parse-yaml.ts';
export type { Limit, Policy, Rule } from './policy.ts';
export { type RecordedCheck, readRecordedFacts, replayVerdict } from './replay-verdict.ts';
export type { Mode, PolicyFile } from './schema.ts';
