import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';
import type { TrafficFilter } from '../api.ts';
import { JOBS } from '../jobs.ts';
import { type Scanner, scanTraffic } from '../traffic/scan-traffic.ts';
import { draftPolicy } from './draft-policy.ts';
import { addUse, type ToolUse } from './tool-use.ts';

const MAX_TOOLS = 2000;
const TOO_MANY_TOOLS = say(
  `More than ${MAX_TOOLS} tools were called. Draft for one agent at a time.`,
  `被调用的工具超过 ${MAX_TOOLS} 个。请每次只为一个智能体起草。`,
);
const NO_CALLS = say(
  'No tool call went ahead in this period, so there is nothing to draft from.',
  '这段时间内没有被放行的工具调用，无从起草。',
);

/** Drafts a least-privilege policy, as YAML, from the tool calls that went ahead. */
export async function suggestPolicy(scanner: Scanner, filter: TrafficFilter): Promise<string> {
  const tools = new Map<string, ToolUse>();
  for await (const part of scanTraffic(scanner, filter, (page) => scanner.runJob(JOBS.surveyPage, page))) {
    for (const [name, use] of part) addUse(tools, name, use);
    if (tools.size > MAX_TOOLS) throw new UserError(TOO_MANY_TOOLS);
  }
  const used = new Map([...tools].filter(([, { roles }]) => roles.size > 0));
  if (used.size === 0) throw new UserError(NO_CALLS);
  return draftPolicy(used);
}
