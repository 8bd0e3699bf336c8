import { OUTCOMES, RISKS } from '@navlog/sdk/conventions';
import { type Facts, FileError, parseYaml } from '@navlog/sdk/policy';
import { z } from 'zod';

const MAX_DEPTH = 64;
const NO_CASES = 'The file has no cases';

/** Values as a guard holds them: a whole number is a bigint only when a double would round it. */
function exact(value: unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH) throw new RangeError(`Values may nest ${MAX_DEPTH} deep`);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (Array.isArray(value)) return value.map((item) => exact(item, depth + 1));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, exact(item, depth + 1)]));
}

const data = z.unknown().transform((value, context) => {
  try {
    return exact(value);
  } catch (error) {
    context.addIssue((error as Error).message);
    return z.NEVER;
  }
});
const text = z.string().optional();

const caseSchema = z
  .strictObject({
    name: text,
    stage: z.enum(['input', 'tool', 'output']).default('tool'),
    tool: text,
    args: data.optional(),
    text,
    user: z.object({ id: text }).catchall(data).optional(),
    role: text,
    agent: text,
    environment: text,
    task_type: text,
    /** Rules see every value as text. */
    tags: z.record(z.string(), z.string()).optional(),
    risk: z.enum(RISKS).optional(),
    time: z
      .union([z.iso.datetime({ offset: true }), z.iso.date()], {
        error: 'Expected a time such as 2027-01-15T18:00:00+08:00',
      })
      .optional(),
    /** What the application's functions return, under each call as the condition writes it. */
    functions: z.record(z.string(), data).optional(),
    /** `error` is a denial by a rule that cannot be evaluated, which `deny` does not accept. */
    expect: z.enum([...OUTCOMES, 'error']),
    rule: text,
  })
  .superRefine(({ stage, tool, text }, context) => {
    if (stage === 'tool' && tool === undefined)
      context.addIssue('A case needs a tool, or a stage of input or output and a text');
    if (stage !== 'tool' && text === undefined) context.addIssue(`A case at the ${stage} stage needs a text`);
    if (stage !== 'tool' && tool !== undefined) context.addIssue(`A case at the ${stage} stage takes no tool`);
  });

export type PolicyCase = z.output<typeof caseSchema>;

/**
 * Reads a list of cases, in YAML or JSON.
 *
 * @throws {FileError} with the line and the cause
 */
export function parseCases(source: string, fileName: string): PolicyCase[] {
  const schema = z.array(caseSchema, { error: 'Expected a list of cases, each beginning with "- "' });
  const cases = parseYaml(source, schema, fileName, { intAsBigInt: true, ifBlank: NO_CASES });
  // A set that tests nothing must not pass.
  if (cases.length === 0) throw new FileError(fileName, null, [], NO_CASES);
  return cases;
}

export function factsOfCase(given: PolicyCase, nowMs: number): Facts {
  const { stage, tool, args = {}, text, user, role, agent, environment, task_type: taskType, tags, risk } = given;
  const time = new Date(given.time ?? nowMs).toISOString();
  const functions = Object.entries(given.functions ?? {}).map(([call, result]) => ({ call, result }));
  const context = { time, user, role: role ?? agent, agent, environment, taskType, tags, risk, text, functions };
  return { stage, tool, args, context };
}
