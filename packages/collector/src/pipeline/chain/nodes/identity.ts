import { isTagKey, TAG_LIMITS, TAG_PREFIX } from '@navlog/sdk/conventions';
import { byKey, DIMENSIONS, LABELS, type Label } from '../../../model/dimensions.ts';
import { attributesUnder } from '../../../model/history/lazy-attributes.ts';
import type { Attributes } from '../../../model/records.ts';
import { cutTagValue } from '../../../model/tags.ts';
import type { Turn } from '../../../model/turn.ts';
import { SESSION_KEYS, USER_KEYS } from '../../dialects/dialects.ts';
import { firstLabel, label } from '../../dialects/values.ts';
import type { SpanNode } from './span-node.ts';

/** The outermost span that has one of the keys decides, so that a sub-agent's own session does not move the turn. */
function outermost(nodes: readonly SpanNode[], keys: readonly string[]): string | null {
  let found: string | null = null;
  let depth = Number.POSITIVE_INFINITY;
  for (const node of nodes) {
    const value = node.depth < depth ? firstLabel(node.span.attributes, keys) : null;
    if (value !== null) [found, depth] = [value, node.depth];
  }
  return found;
}

/** Key by key, the outermost span decides, and then the resource. */
function tagsOf(nodes: readonly SpanNode[], resource: Attributes): Pick<Identity, 'tags' | 'lostTags'> {
  const given: { depth: number; name: string; value: unknown }[] = [];
  const collect = (attributes: Attributes, depth: number): void => {
    for (const name in attributesUnder(attributes, TAG_PREFIX))
      if (name.startsWith(TAG_PREFIX)) given.push({ depth, name, value: attributes[name] });
  };
  for (const { span, depth } of nodes) collect(span.attributes, depth);
  collect(resource, Number.MAX_SAFE_INTEGER);

  const tags = new Map<string, string>();
  let lostTags = false;
  for (const { name, value } of given.sort((a, b) => a.depth - b.depth)) {
    const key = name.slice(TAG_PREFIX.length);
    if (tags.has(key) || value === null) continue;
    if (typeof value === 'object' || !isTagKey(key) || tags.size >= TAG_LIMITS.count) lostTags = true;
    else tags.set(key, cutTagValue(String(value).trim().toWellFormed()));
  }
  return { tags: Object.fromEntries(tags), lostTags };
}

export interface Identity extends Pick<Turn, 'user' | 'tags'> {
  session: string | null;
  service: string | null;
  labels: Record<Label, string | null>;
  /** Some were too many, or were no tag. */
  lostTags: boolean;
}

export function identityOf(nodes: readonly SpanNode[], resource = nodes[0]?.span.origin.resource ?? {}): Identity {
  const read = (keys: readonly string[] = [], resourceFirst = false): string | null =>
    (resourceFirst ? firstLabel(resource, keys) : null) ?? outermost(nodes, keys) ?? firstLabel(resource, keys);
  const service = label(resource['service.name']);
  return {
    session: read(SESSION_KEYS),
    user: read(USER_KEYS),
    service: service?.startsWith('unknown_service') ? null : service,
    labels: byKey(LABELS, (key) => read(DIMENSIONS[key].attributes, DIMENSIONS[key].resourceFirst)),
    ...tagsOf(nodes, resource),
  };
}
