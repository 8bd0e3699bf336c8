import { hash } from 'node:crypto';
import { DIMENSION_KEYS, type DimensionKey, NO_VALUE } from '../../model/dimensions.ts';
import { type TurnFacts, topCost } from '../../model/facts.ts';
import { READERS, type Values } from '../../model/field-values.ts';
import { conditionsOf, spellingsOf, type TurnFilter } from '../../model/filter.ts';
import type { Reach } from '../../model/reach.ts';
import type { Step } from '../../model/step.ts';
import type { FindingKind, Turn } from '../../model/turn.ts';
import type { TermQuery } from './search-query.ts';
import { documentTerms, markerTerms } from './words.ts';

type Facet = DimensionKey | 'minCost';

/** A turn has a term for each of these that its cost reaches, from about a cent up. */
const COST_LEVELS = Array.from({ length: 24 }, (_, step) => 2 ** (step - 7));
/** A tool that was called has the term of a tool that was checked. */
const SHARED: Partial<Record<Facet, Facet>> = { calledTool: 'tool' };
const INDEXED = DIMENSION_KEYS.filter((key) => !SHARED[key]);
const MAX_CACHED_TERMS = 1000;
const termsByFacet = new Map<Facet, Map<string, string>>();

/** Filters go through the search index too, as terms that no text can give, so none needs an index of its own. */
function facetTerm(facet: Facet, value: string): string {
  let terms = termsByFacet.get(facet);
  if (!terms || terms.size > MAX_CACHED_TERMS) {
    terms = new Map();
    termsByFacet.set(facet, terms);
  }
  let term = terms.get(value);
  if (term === undefined) {
    term = `§${hash('sha1', `${facet}=${value}`, 'hex').slice(0, 10)}`;
    terms.set(value, term);
  }
  return term;
}

/** Every turn within a reach matches this query, which is undefined when it takes in turns that have no term. */
export function reachTerms(reach: Reach): TermQuery | undefined {
  const termsOf = (facet: Facet, names: string[] | undefined): string[][] =>
    !names || names.includes(NO_VALUE) ? [[]] : names.map((name) => [facetTerm(facet, name)]);
  const query = reach?.flatMap(({ agents, environments }) =>
    bothQueries(termsOf('agent', agents), termsOf('environment', environments)),
  );
  return query?.every((terms) => terms.length > 0) ? query : undefined;
}

const bothQueries = (first: TermQuery, second: TermQuery): TermQuery =>
  first.flatMap((terms) => second.map((more) => terms.concat(more)));

/** Every turn that meets the filter matches this query, which is undefined when no condition has a term, as the lack of a value has none. */
export function filterTerms(filter: TurnFilter): TermQuery | undefined {
  const [reach, conditions] = [reachTerms(filter.within), conditionTerms(filter)];
  return reach && conditions ? bothQueries(reach, conditions) : (reach ?? conditions);
}

function conditionTerms(filter: TurnFilter): TermQuery | undefined {
  const minCost = COST_LEVELS.findLast((level) => level <= (filter.minCost ?? 0));
  // Most killed turns are stored as running, and all have that term.
  const status = filter.status === 'killed' ? 'running' : filter.status;
  const conditions = conditionsOf({ ...filter, minCost, status })
    .filter(([, value]) => value !== NO_VALUE)
    .map(([facet, value]) => spellingsOf(filter, value).map((spelling) => facetTerm(SHARED[facet] ?? facet, spelling)));
  const required = conditions.filter((terms) => terms.length === 1).flat();
  // The spellings of several conditions would multiply, so those of one narrow the search.
  const either = conditions.find((terms) => terms.length > 1);
  return either?.map((term) => [...required, term]) ?? (required.length > 0 ? [required] : undefined);
}

/** For a turn that may yet get this finding, which can then be added without indexing the turn again. */
export const findingTerms = (kind: FindingKind): string =>
  `${facetTerm('finding', kind)} ${facetTerm('finding', 'any')}`;

export function factTerms(facts: TurnFacts, user: string | null): string {
  const terms = new Set<string>();
  const turn = { startedMs: 0, user, tags: facts.tags, checks: facts.checks, calls: facts.calls };
  const add = (facet: Facet, values: Values): void => {
    if (typeof values === 'string') terms.add(facetTerm(facet, values));
    else for (const value of values ?? []) terms.add(facetTerm(facet, value));
  };
  for (const key of INDEXED) {
    const reader = READERS[key];
    if (reader.labels) add(key, reader.labels(facts));
    if (reader.details) add(key, reader.details(turn));
    if (reader.check) for (const check of facts.checks) add(key, reader.check(check));
    if (reader.call) for (const call of facts.calls) add(key, reader.call(call));
  }
  if (facts.status === 'killed') add('status', 'running');
  const cost = topCost(facts);
  for (const level of COST_LEVELS) if (cost >= level) add('minCost', String(level));
  return [...terms].join(' ');
}

function searchableTexts(step: Step): (string | null)[] {
  switch (step.kind) {
    case 'input':
    case 'answer':
      return [step.text];
    case 'tool':
      return [step.name, step.arguments, step.result, step.error];
    case 'verdict':
      return [step.tool, step.rule, step.reason, step.category, step.toolStepId ? null : step.arguments];
    case 'approval':
      return [step.approvalId, step.approver, step.comment];
    case 'model':
      return [step.model, step.error];
    case 'memory':
      return [step.key, step.value, step.query ?? null, step.error ?? null];
    case 'retrieval':
      return [
        step.query,
        step.error,
        ...(step.documents ?? []).flatMap(({ id, source, content }) => [id, source, content]),
      ];
    case 'plan':
      return step.inferred ? [] : [step.summary, ...step.items.map(({ title }) => title)];
    default:
      return [step.error];
  }
}

/** The words of a turn, and every marker in `recordJson`, wherever in the trace it stands. */
export function textTerms(turn: Turn, recordJson: string): string {
  const texts = [
    turn.traceId,
    turn.sessionId,
    turn.user,
    turn.agent,
    ...Object.values(turn.tags),
    turn.input,
    turn.answer,
    ...turn.steps.flatMap(searchableTexts),
  ];
  return [documentTerms([...new Set(texts)].filter((text) => text !== null)), ...markerTerms(recordJson)].join(' ');
}
