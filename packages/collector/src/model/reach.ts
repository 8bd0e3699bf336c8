// Plain data and pure functions, since threads and the viewer use them too.

/** Some agents in some environments, by their stored names. A list that is absent stands for all, named or not. */
export interface Area {
  agents?: string[] | undefined;
  environments?: string[] | undefined;
}

/** What a caller is limited to: anything in any one of these areas. Undefined is no limit. */
export type Reach = readonly Area[] | undefined;

/** Whose a thing is. */
export interface Owner {
  agent: string | null;
  environment: string | null;
}

const lists = (names: string[] | undefined, name: string | null): boolean =>
  names === undefined || (name !== null && names.includes(name));

/** A null is met only by an area that takes in all, so it also serves to ask about every environment of an agent. */
export const isWithin = (reach: Reach, { agent, environment }: Owner): boolean =>
  reach?.some((area) => lists(area.agents, agent) && lists(area.environments, environment)) ?? true;

const common = (a: string[] | undefined, b: string[] | undefined): string[] | undefined =>
  a && b ? a.filter((name) => b.includes(name)) : (a ?? b);

/** What is within both. */
export function overlapOf(first: Reach, second: Reach): Reach {
  if (!first || !second) return first ?? second;
  return first.flatMap((a) =>
    second.map((b) => ({ agents: common(a.agents, b.agents), environments: common(a.environments, b.environments) })),
  );
}
