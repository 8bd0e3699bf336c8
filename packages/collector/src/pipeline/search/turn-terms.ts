import { hash } from 'node:crypto';
import { type TurnFacts, topCost } from '../../model/facts.ts';
import type { TurnFilter } from '../../model/filter.ts';
import { MARKER_PATTERN } from '../../model/marker.ts';
import { outcomesMet } from '../../model/match-filter.ts';
import type { TraceRecord } from '../../model/records.ts';
import type { Step } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { documentTerms, markerTerms } from './words.ts';

type Facet = Exclude<keyof TurnFilter, 'from' | 'to'>;

/** A turn is tagged with each of these that its cost reaches, from about a cent up. */
const COST_LEVELS = Array.from({ length: 24 }, (_, step) => 2 ** (step - 7));
const MAX_CACHED_TAGS = 1000;
const tagsByFacet = new Map<Facet, Map<string, string>>();

/** Filters go through the search index too, as terms that no text can give, so none needs an index of its own. */
function tag(facet: Facet, value: string): string {
  let tags = tagsByFacet.get(facet);
  if (!tags || tags.size > MAX_CACHED_TAGS) {
    tags = new Map();
    tagsByFacet.set(facet, tags);
  }
  let term = tags.get(value);
  if (term === undefined) {
    term = `§${hash('sha1', `${facet}=${value}`, 'hex').slice(0, 10)}`;
    tags.set(value, term);
  }
  return term;
}

export function filterTerms({ from: _from, to: _to, minCost = 0, ...rest }: TurnFilter): string[] {
  const facets = { ...rest, minCost: COST_LEVELS.findLast((level) => level <= minCost)?.toString() };
  // A killed turn is stored as running.
  if (facets.status === 'killed') facets.status = 'running';
  return Object.entries(facets).flatMap(([facet, value]) => (value === undefined ? [] : tag(facet as Facet, value)));
}

export function factTerms(facts: TurnFacts, user: string | null): string {
  const terms = new Set<string>();
  const add = (facet: Facet, value: string | null): void => {
    if (value !== null) terms.add(tag(facet, value));
  };
  add('user', user);
  for (const facet of ['agent', 'environment', 'taskType', 'status'] as const) add(facet, facts[facet]);
  for (const kind of facts.findings) add('finding', kind);
  if (facts.findings.length > 0) add('finding', 'any');
  const cost = topCost(facts);
  for (const level of COST_LEVELS) if (cost >= level) add('minCost', String(level));
  for (const call of facts.calls) {
    add(call.kind, call.name);
    add('currency', call.currency);
  }
  for (const check of facts.checks) {
    for (const facet of ['rule', 'tool', 'category', 'risk', 'policyVersion', 'approval'] as const)
      add(facet, check[facet]);
    for (const outcome of outcomesMet(check)) add('outcome', outcome);
  }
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
      return [step.approvalId, step.comment];
    case 'memory':
      return [step.key, step.value];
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

/** The markers of a record, for when its JSON is not at hand or would not fit in one string. */
export function markerText({ spans, logs }: TraceRecord): string {
  const markers = [...spans, ...logs].flatMap((item) => {
    const json = JSON.stringify(item, (_, value: unknown) => (typeof value === 'bigint' ? 0 : value));
    return json.match(MARKER_PATTERN) ?? [];
  });
  return [...new Set(markers)].join('');
}

/** The words of a turn, and every marker in `recordJson`, wherever in the trace it stands. */
export function textTerms(turn: Turn, recordJson: string): string {
  const texts = [
    turn.traceId,
    turn.sessionId,
    turn.user,
    turn.input,
    turn.answer,
    ...turn.steps.flatMap(searchableTexts),
  ];
  return [documentTerms([...new Set(texts)].filter((text) => text !== null)), ...markerTerms(recordJson)].join(' ');
}
