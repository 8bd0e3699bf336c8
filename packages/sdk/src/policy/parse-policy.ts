import { stringify } from 'yaml';
import { compilePolicy } from './compile-policy.ts';
import { parseValue, parseYaml, type ReadOptions } from './parse-yaml.ts';
import { tidyText } from './pasted-text.ts';
import type { Policy } from './policy.ts';
import { policyFileSchema } from './schema.ts';

const READING: ReadOptions = {
  ifBlank: 'The policy is empty. List its tools and rules, or write {} for the defaults alone',
  neverEmpty: [
    'tools',
    'tools.*.timeout',
    'risk.*',
    'roles',
    'roles.*',
    'allowed_tools',
    'data_level',
    'rules.*.tool',
    'rules.*.when',
    'tools.*.untrusted',
    'sources.memories',
    'sources.*.untrusted',
    'limits.*.tool',
    'limits.*.when',
    'limits.*.sum',
    'limits.*.window',
    'limits.*.max',
    'budgets.*.*',
    'approvals.approvers.*',
    'environments.*.mode',
  ],
};

export interface ParsePolicyOptions {
  /** For error messages. */
  fileName?: string;
  /** The application's functions. When given, a condition that calls any other is an error. One named `origin` or `untrusted` replaces the built-in one. */
  functions?: readonly string[];
}

/**
 * Checks and compiles a policy, from YAML or JSON text or from an object.
 *
 * @throws {FileError} with the line, the key and the cause
 */
export function parsePolicy(content: string | object, options: ParsePolicyOptions = {}): Policy {
  const { fileName = 'policy', functions } = options;
  const schema = policyFileSchema.transform((data, context) =>
    compilePolicy(data, {
      source: typeof content === 'string' ? tidyText(content, fileName) : stringify(content),
      functions,
      report: (path, message) => context.addIssue({ code: 'custom', path, message }),
    }),
  );
  return typeof content === 'string'
    ? parseYaml(content, schema, fileName, READING)
    : parseValue(content, schema, fileName, READING);
}
