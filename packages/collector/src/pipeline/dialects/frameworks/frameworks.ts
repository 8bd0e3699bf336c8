import type { Dialect } from '../dialect.ts';

/** Agent frameworks and platforms that write spans in their own way. */
export const FRAMEWORKS: readonly Dialect[] = [];
