import { anthropic } from './conventions/anthropic.ts';
import { decision } from './conventions/decision.ts';
import { genAi } from './conventions/gen-ai.ts';
import { langfuse } from './conventions/langfuse.ts';
import { openInference } from './conventions/open-inference.ts';
import { openLlmetry } from './conventions/open-llmetry.ts';
import { vercelAi } from './conventions/vercel-ai.ts';
import type { Dialect } from './dialect.ts';
import { FRAMEWORKS } from './frameworks/frameworks.ts';
import { GUARDRAILS } from './guardrails/guardrails.ts';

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
