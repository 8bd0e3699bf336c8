export { durationSchema } from './duration.ts';
export { type Decision, type EvaluateOptions, evaluate, type Undetermined } from './evaluate.ts';
export type { Facts, FunctionResult, VerdictContext } from './facts.ts';
export { FileError } from './file-error.ts';
export { type ParsePolicyOptions, parsePolicy } from './parse-policy.ts';
export { parseYaml } from './parse-yaml.ts';
export type { Policy } from './policy.ts';
export { type RecordedCheck, readRecordedFacts, replayVerdict } from './replay-verdict.ts';
export type { Mode, PolicyFile } from './schema.ts';
