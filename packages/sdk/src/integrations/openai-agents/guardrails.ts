import type { Stage } from '../../conventions.ts';
import { verdict } from '../../record/api/verdict.ts';
import { patch } from '../../support/patch.ts';
import { fromJsonText, toText } from '../../support/to-text.ts';
import { safely } from '../../warn.ts';

export interface Guardrail {
  name?: string;
}

interface Judged {
  toolCall?: { name?: string; callId?: string; arguments?: string };
}

interface Judgement {
  tripwireTriggered?: boolean;
  behavior?: { type?: string; message?: string };
  outputInfo?: unknown;
}

/** An agent's guardrails have `execute`. A runner's and a tool's have `run`, and a runner's wraps the judgement. */
export function watchGuardrails(guardrails: Guardrail[] | undefined, stage: Stage): void {
  for (const guardrail of guardrails ?? []) {
    safely('a guardrail', () => {
      const method = 'execute' in guardrail ? 'execute' : 'run';
      patch<Guardrail, [Judged], Promise<Judgement & { output?: Judgement }>>(guardrail, method, (judge) => {
        return async function (judged) {
          const result = await judge.call(this, judged);
          safely('a guardrail', () => record(guardrail, stage, judged, result.output ?? result));
          return result;
        };
      });
    });
  }
}

function record({ name }: Guardrail, stage: Stage, { toolCall }: Judged, judgement: Judgement): void {
  const { tripwireTriggered, behavior, outputInfo } = judgement;
  // A guardrail on a tool's output judges the result of a call that has rightly run.
  const call = stage === 'tool' ? toolCall : undefined;
  verdict({
    outcome: tripwireTriggered || (behavior?.type ?? 'allow') !== 'allow' ? 'deny' : 'allow',
    stage,
    rule: name,
    category: 'guardrail',
    reason: behavior?.message ?? toText(outputInfo ?? undefined),
    tool: call?.name,
    callId: call?.callId,
    arguments: fromJsonText(call?.arguments),
  });
}
