import type { Dialect } from '../dialect.ts';

/** Coding agents, which report mostly in log events. */
export const CODING_AGENTS: readonly Dialect[] = [];
