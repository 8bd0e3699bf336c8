import { DIMENSION_KEYS, DIMENSIONS, type DimensionKey, NO_VALUE } from './dimensions.ts';
import { type CallLabels, type CheckFacts, countedOutcome, type TurnDetails, type TurnLabels } from './facts.ts';

/** Null is a value that is not known. An empty list means that the field does not apply. */
export type Values = string | null | readonly string[];

/** How to read a field from each thing that has it. */
export interface Reader {
  /** For values that many turns share, so that a store may judge each combination of them once. */
  labels?(turn: TurnLabels): Values;
  details?(turn: TurnDetails): Values;
  check?(check: CheckFacts): Values;
  call?(call: CallLabels): Values;
}

const NONE: readonly string[] = [];
const OUTCOMES_MET = {
  allow: ['allow', 'checked'],
  deny: ['deny', 'intercepted', 'checked'],
  escalate: ['escalate', 'intercepted', 'checked'],
  would_block: ['would_block', 'checked'],
};

/** A filter could not tell these two names from the lack of one, so no count does. */
const named = (name: string | null): string | null => (name === '' || name === NO_VALUE ? null : name);
const calledTool = ({ kind, name }: CallLabels): Values => (kind === 'tool' ? named(name) : NONE);

/** Dimensions that are more than the property of their own name. */
const DERIVED: Partial<Record<DimensionKey, Reader>> = {
  user: { details: ({ user }) => user ?? NONE },
  tag: { details: ({ tags }) => tags },
  finding: { labels: ({ findings }) => (findings.length > 0 ? [...findings, 'any'] : NONE) },
  outcome: { check: (check) => OUTCOMES_MET[countedOutcome(check)] },
  model: { call: ({ kind, name }) => (kind === 'model' ? named(name) : NONE) },
  tool: { check: ({ tool }) => named(tool), call: calledTool },
  calledTool: { call: calledTool },
};

/** A trial's check is a second look at something that is counted already. */
function subjectOf({ trial, tool, stage }: CheckFacts): Values {
  if (trial) return 'trial';
  return tool === null || stage === 'input' || stage === 'output' ? 'text' : 'tool';
}

/** What counts may be split or narrowed by, although no filter takes it. */
const INNER = {
  subject: { check: subjectOf },
  callKind: { call: ({ kind }) => kind },
  estimated: { call: ({ estimated }) => (estimated ? 'yes' : 'no') },
} satisfies Record<string, Reader>;

export type Field = DimensionKey | keyof typeof INNER;

function ownProperty(key: DimensionKey): Reader {
  const { of } = DIMENSIONS[key];
  const read = (facts: Record<DimensionKey, string | null>): Values => named(facts[key]);
  return { [of === 'check' || of === 'call' ? of : 'labels']: read };
}

export const READERS = {
  ...Object.fromEntries(DIMENSION_KEYS.map((key) => [key, DERIVED[key] ?? ownProperty(key)])),
  ...INNER,
} as Record<Field, Reader>;

export const listOf = (values: Values): readonly (string | null)[] =>
  typeof values === 'string' || values === null ? [values] : values;
