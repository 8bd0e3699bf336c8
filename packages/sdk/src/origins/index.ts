export { withoutDocuments } from './is-pasted.ts';
export { type Leaf, leavesOf } from './leaves.ts';
export { locateValues } from './locate-values.ts';
export { Origins } from './origins.ts';
export { isAction, isObservation, observationIn } from './plain-text-tools.ts';
export * from './source.ts';
export { dateAt, type FoundDate, findDates } from './spelling/dates.ts';
export type { Match } from './spelling/match-spelling.ts';
