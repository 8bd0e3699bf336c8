import type { Dialect } from '../dialect.ts';
import { agentGovernance } from './agent-governance.ts';
import { bedrockGuardrails } from './bedrock.ts';
import { langChainCallLimits } from './call-limits.ts';
import { agentsToolGuardrails, langChainGuardrails } from './framework-guardrails.ts';
import { guardrailsAi } from './guardrails-ai.ts';
import { liteLlm } from './litellm.ts';
import { nemoGuardrails } from './nemo-guardrails.ts';
import { openlit } from './openlit.ts';

/** Products whose job is to judge a request, a reply or a tool call. */
export const GUARDRAILS: readonly Dialect[] = [
  nemoGuardrails,
  agentGovernance,
  openlit,
  liteLlm,
  bedrockGuardrails,
  guardrailsAi,
  agentsToolGuardrails,
  langChainGuardrails,
  langChainCallLimits,
];
