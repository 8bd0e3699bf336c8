import { DIMENSION_KEYS, DIMENSIONS, type DimensionKey } from './dimensions.ts';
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

/** Dimensions that are more than the property of their own name. */
const DERIVED: Partial<Record<DimensionKey, Reader>> = {
  user: { details: ({ user }) => user ?? NONE },
  tag: { details: ({ tags }) => tags },
  finding: { labels: ({ findings }) => (findings.length > 0 ? [...findings, 'any'] : NONE) },
  outcome: { check: (check) => OUTCOMES_MET[countedOutcome(check)] },
  model: { call: ({ kind, name }) => (kind === 'model' ? name : NONE) },
  tool: { check: ({ tool }) => tool, call: ({ kind, name }) => (kind === 'tool' ? name : NONE) },
};

/** What counts may be split or narrowed by, although no filter takes it. */
const INNER = {
  subject: { check: ({ tool, stage }) => (tool === null || stage === 'input' || stage === 'output' ? 'text' : 'tool') },
  callKind: { call: ({ kind }) => kind },
  estimated: { call: ({ estimated }) => (estimated ? 'yes' : 'no') },
} satisfies Record<string, Reader>;

export type Field = DimensionKey | keyof typeof INNER;

function ownProperty(key: DimensionKey): Reader {
  const { of } = DIMENSIONS[key];
  return { [of === 'check' || of === 'call' ? of : 'labels']: (facts: Record<string, Values>) => facts[key] };
}

export const READERS = {
  ...Object.fromEntries(DIMENSION_KEYS.map((key) => [key, DERIVED[key] ?? ownProperty(key)])),
  ...INNER,
} as Record<Field, Reader>;

export const listOf = (values: Values): readonly (string | null)[] =>
  typeof values === 'string' || values === null ? [values] : values;
