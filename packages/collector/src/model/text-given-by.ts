import type { Step } from './step.ts';

function partsOf(step: Step): (string | null)[] {
  switch (step.kind) {
    case 'input':
      return [step.text];
    case 'tool':
      return [step.result, step.error];
    case 'memory':
      return [step.value];
    case 'retrieval':
      return (step.documents ?? []).flatMap(({ content, id, source }) => [content, id, source]);
    case 'model':
      return (step.messages?.input ?? [])
        .flatMap(({ parts }) => parts)
        .map((part) => ('text' in part ? part.text : 'result' in part ? part.result : null));
    default:
      return [];
  }
}

/** What a step told the agent. A model call stands for its prompt, if that was read with it. */
export const textGivenBy = (step: Step): string => partsOf(step).filter(Boolean).join('\n');
