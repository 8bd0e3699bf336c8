// Facts are stored as JSON arrays, which is less than half the size of objects. They outlive the spans that they came
// from, so a released position keeps its meaning: add to the end.
import { LABELS } from '../../model/dimensions.ts';
import { type CallFacts, type CheckFacts, hasEnded, type TurnFacts } from '../../model/facts.ts';

/** Other labels are stored by name, and only when a turn has them. */
const NAMED_LABELS = LABELS.filter((key) => !['agent', 'environment', 'taskType'].includes(key));
const NO_TAGS: readonly string[] = [];

/** Twelve digits drop the noise of adding binary fractions. */
const rounded = (amount: number): number => (amount === 0 ? 0 : Number(amount.toPrecision(12)));

/** The response time of a turn that stores none: its duration, if it has ended and asked no person. */
const impliedResponseMs = ({ status, checks, durationMs }: TurnFacts): number | null =>
  hasEnded(status) && durationMs > 0 && checks.every(({ approval }) => approval === null) ? durationMs : null;

function withoutTrailingNulls(values: unknown[]): unknown[] {
  while (values.at(-1) === null) values.pop();
  return values;
}

export function encodeFacts(facts: TurnFacts): string {
  const named = NAMED_LABELS.filter((key) => facts[key] !== null).map((key) => [key, facts[key]]);
  const row = [
    facts.agent,
    facts.environment,
    facts.taskType,
    facts.status,
    facts.durationMs,
    facts.inputTokens,
    facts.outputTokens,
    facts.chain,
    facts.findings,
    facts.checks.map((check) =>
      withoutTrailingNulls([
        check.outcome,
        Number(check.enforced),
        check.rule,
        check.tool,
        check.risk,
        check.policyVersion,
        check.stage,
        check.category,
        check.approval,
        check.waitMs,
        check.stake && [check.stake.action, check.stake.amount, check.stake.currency],
        check.trial ? 1 : null,
      ]),
    ),
    facts.calls.map((call) =>
      withoutTrailingNulls([
        call.kind,
        call.name,
        call.calls,
        call.currency,
        rounded(call.amount),
        call.estimated ? 1 : null,
        call.timesMs ?? null,
      ]),
    ),
    facts.tags.length > 0 ? facts.tags : null,
    named.length > 0 ? Object.fromEntries(named) : null,
    facts.responseMs === impliedResponseMs(facts) ? null : (facts.responseMs ?? 0),
    facts.countedIn ?? null,
  ];
  return JSON.stringify(withoutTrailingNulls(row));
}

function decodeCheck(row: never[]): CheckFacts {
  return {
    outcome: row[0] as never,
    enforced: row[1] === 1,
    rule: row[2] ?? null,
    tool: row[3] ?? null,
    risk: row[4] ?? null,
    policyVersion: row[5] ?? null,
    stage: row[6] ?? null,
    category: row[7] ?? null,
    approval: row[8] ?? null,
    waitMs: row[9] ?? null,
    stake: row[10] ? { action: row[10][0], amount: row[10][1], currency: row[10][2] } : null,
    ...(row[11] === 1 && { trial: true }),
  };
}

type StoredCall = [CallFacts['kind'], string | null, number, string | null, number, (1 | null)?, number[]?];

function decodeCall([kind, name, calls, currency, amount, estimated, timesMs]: StoredCall): CallFacts {
  const call: CallFacts = { kind, name, calls, currency, amount };
  if (estimated) call.estimated = true;
  if (timesMs) call.timesMs = timesMs;
  return call;
}

export function decodeFacts(json: string): TurnFacts {
  const row = JSON.parse(json);
  const facts = {
    agent: row[0],
    environment: row[1],
    taskType: row[2],
    status: row[3],
    durationMs: row[4],
    inputTokens: row[5],
    outputTokens: row[6],
    chain: row[7],
    findings: row[8],
    checks: row[9].map(decodeCheck),
    calls: row[10].map(decodeCall),
    tags: row[11] ?? NO_TAGS,
  } as TurnFacts;
  for (const key of NAMED_LABELS) facts[key] = row[12]?.[key] ?? null;
  facts.responseMs = (row[13] ?? impliedResponseMs(facts)) || null;
  if (row[14]) facts.countedIn = row[14];
  return facts;
}
