import type { Host } from '../../../host/host.ts';
import { readPage, type TrafficPage } from '../traffic/read-page.ts';
import { checksOf } from '../traffic/recorded-checks.ts';
import { addUse, noCalls, oneCall, type ToolUse } from './tool-use.ts';

/** How each tool was used in one page of turns, leaving out the calls that a policy denied. */
export async function surveyPage(host: Host, page: TrafficPage): Promise<Map<string, ToolUse>> {
  const tools = new Map<string, ToolUse>();
  for (const turn of await readPage(host.traces, page, 'with_calls')) {
    const rejected = new Set(
      turn.steps.filter((step) => step.kind === 'approval' && step.outcome === 'rejected').map(({ id }) => id),
    );
    for (const { verdict, facts } of checksOf(turn, [])) {
      const { tool, args, context } = facts;
      if (tool === undefined || verdict?.outcome === 'deny') continue;
      const risk = verdict?.risk ?? context.risk;
      const wasEscalated = verdict?.outcome === 'escalate';
      addUse(tools, tool, {
        risks: new Set(risk ? [risk] : []),
        // A rejected call earns its role nothing, but still shows what must not go ahead alone.
        roles: new Set(rejected.has(verdict?.approvalStepId ?? '') ? [] : [context.role ?? '']),
        alone: wasEscalated ? noCalls() : oneCall(args),
        escalated: wasEscalated ? oneCall(args) : noCalls(),
      });
    }
  }
  return tools;
}
