import { anthropic } from './anthropic.ts';
import { decision } from './decision.ts';
import type { Dialect } from './dialect.ts';
import { FRAMEWORKS } from './frameworks/frameworks.ts';
import { genAi } from './gen-ai.ts';
import { GUARDRAILS } from './guardrails/guardrails.ts';
import { langfuse } from './langfuse.ts';
import { openInference } from './open-inference.ts';
import { openLlmetry } from './open-llmetry.ts';
import { vercelAi } from './vercel-ai.ts';

/**
 * The first to claim a span reads it. Span processors of other vendors add their attributes to Vercel's spans, so
 * Vercel's come before theirs. A product comes before the conventions that it borrows from, and GenAI's come last.
 */
export const DIALECTS: readonly Dialect[] = [
  decision,
  vercelAi,
  ...GUARDRAILS,
  ...FRAMEWORKS,
  openInference,
  langfuse,
  openLlmetry,
  anthropic,
  genAi,
];

// The standard names come from the last dialect, and are the first to try.
const identities = DIALECTS.toReversed().flatMap(({ identity }) => identity ?? []);
export const SESSION_KEYS = identities.flatMap(({ session }) => session);
export const USER_KEYS = identities.flatMap(({ user }) => user);
