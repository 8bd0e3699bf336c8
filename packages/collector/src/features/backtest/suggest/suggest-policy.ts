import { UserError } from '../../../model/user-error.ts';
import type { TrafficFilter } from '../api.ts';
import { JOBS } from '../jobs.ts';
import { type Scanner, scanTraffic } from '../traffic/scan-traffic.ts';
import { draftPolicy } from './draft-policy.ts';
import { addUse, type ToolUse } from './tool-use.ts';

const MAX_TOOLS = 2000;

/** Drafts a least-privilege policy, as YAML, from the tool calls that went ahead. */
export async function suggestPolicy(scanner: Scanner, filter: TrafficFilter): Promise<string> {
  const tools = new Map<string, ToolUse>();
  for await (const part of scanTraffic(scanner, filter, (page) => scanner.runJob(JOBS.surveyPage, page))) {
    for (const [name, use] of part) addUse(tools, name, use);
    if (tools.size > MAX_TOOLS)
      throw new UserError(`More than ${MAX_TOOLS} tools were called. Draft for one agent at a time.`);
  }
  const used = new Map([...tools].filter(([, { roles }]) => roles.size > 0));
  if (used.size === 0)
    throw new UserError('No tool call went ahead in this period, so there is nothing to draft from.');
  return draftPolicy(used);
}
