import type { Finder } from './highlight.ts';
import { isBranch, type Json, type JsonBranch, JsonNumber } from './parse-json.ts';

export interface JsonMember {
  /** As `leavesOf` writes it: `payment_id` or `flights[0].flight_number`. */
  path: string;
  /** A key, or a place in a list. */
  name: string | number;
  value: Json;
  depth: number;
  parent?: JsonMember | undefined;
}

/** No spelling of a value reaches across it. */
const FENCE = '\n"|"\n';

export function membersOf(branch: JsonBranch, parent?: JsonMember): JsonMember[] {
  const [above, depth] = parent ? [parent.path, parent.depth + 1] : ['', 0];
  if (Array.isArray(branch))
    return branch.map((value, name) => ({ path: `${above}[${name}]`, name, value, depth, parent }));
  return Object.entries(branch).map(([name, value]) => {
    return { path: above ? `${above}.${name}` : name, name, value, depth, parent };
  });
}

export function allMembersOf(tree: JsonBranch): JsonMember[] {
  const members = membersOf(tree);
  for (const member of members)
    if (isBranch(member.value)) for (const child of membersOf(member.value, member)) members.push(child);
  return members;
}

export const literalOf = (value: Json): string => (value instanceof JsonNumber ? value.source : JSON.stringify(value));

/** Those whose key or value holds what is looked for. One search does for all, since each has a cost of its own. */
export function membersFound(members: JsonMember[], find: Finder): JsonMember[] {
  const texts = members.map(({ name, value }) => {
    const text = typeof value === 'string' ? value : isBranch(value) ? '' : literalOf(value);
    return (typeof name === 'string' ? name : '') + FENCE + text + FENCE;
  });
  const found = find(texts.join(''));
  let [end, next] = [0, 0];
  return members.filter((_member, index) => {
    const first = next;
    end += texts[index]?.length ?? 0;
    while ((found[next]?.start ?? end) < end) next++;
    return next > first;
  });
}

/** The paths of these members and of all that they lie in. */
export function pathsTo(members: JsonMember[]): Set<string> {
  const reached = new Set(members);
  for (const { parent } of reached) if (parent) reached.add(parent);
  return new Set([...reached].map(({ path }) => path));
}
