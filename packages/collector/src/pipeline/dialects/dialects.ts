import { agentGovernance } from './agent-governance.ts';
import { anthropic } from './anthropic.ts';
import { decision } from './decision.ts';
import type { Dialect } from './dialect.ts';
import { genAi } from './gen-ai.ts';
import { langfuse } from './langfuse.ts';
import { nemoGuardrails } from './nemo-guardrails.ts';
import { openInference } from './open-inference.ts';
import { openLlmetry } from './open-llmetry.ts';
import { openlit } from './openlit.ts';
import { vercelAi } from './vercel-ai.ts';

/**
 * The first to claim a span reads it. Span processors of other vendors add their attributes to Vercel's spans, so
 * Vercel's come before theirs. Most producers also write GenAI attributes, so that dialect comes last.
 */
export const DIALECTS: readonly Dialect[] = [
  decision,
  vercelAi,
  openInference,
  langfuse,
  openLlmetry,
  anthropic,
  nemoGuardrails,
  agentGovernance,
  openlit,
  genAi,
];

// The standard names come from the last dialect, and are the first to try.
const identities = DIALECTS.toReversed().flatMap(({ identity }) => identity ?? []);
export const SESSION_KEYS = identities.flatMap(({ session }) => session);
export const USER_KEYS = identities.flatMap(({ user }) => user);
