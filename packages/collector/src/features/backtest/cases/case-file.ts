import { OUTCOMES, RISKS } from '@navlog/sdk/conventions';
import { type Facts, FileError, parseYaml } from '@navlog/sdk/policy';
import { z } from 'zod';
import { data, text, time } from './case-parts.ts';
import { historyEntrySchema } from './history-entry.ts';

const NO_CASES = 'The file has no cases';
const TOTAL = 'Expected a total of 0 or more';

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
    time,
    /** The user's text in this turn. By default, the last that the history has. */
    request: text,
    history: z.array(historyEntrySchema, { error: 'Expected a list, oldest first' }).max(1000).optional(),
    /** Totals before this call, by the limit's id. Each stands in place of what the history adds up to. */
    used: z.record(z.string(), data.pipe(z.number({ error: TOTAL }).min(0, TOTAL))).optional(),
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
  return { stage, tool, args, context: { ...context, session: 'own' } };
}
