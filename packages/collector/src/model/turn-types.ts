export type * from './step.ts';
export type * from './turn.ts';
