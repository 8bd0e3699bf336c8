import { previewOf } from '../../model/preview.ts';
import type { Step } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';

const PREVIEW_CHARS = 8000;
const PAYLOADS = ['text', 'arguments', 'result', 'error', 'context', 'value', 'query'];

function stepPreview(step: Step): Step {
  let shown = step;
  for (const field of PAYLOADS) {
    const text = (step as Record<string, unknown>)[field];
    if (typeof text === 'string' && text.length > PREVIEW_CHARS) {
      shown = { ...shown, [field]: previewOf(text, PREVIEW_CHARS), preview: true };
    }
  }
  if (shown.kind !== 'retrieval' || !shown.documents) return shown;
  // The documents share one payload's room.
  const room = Math.ceil(PREVIEW_CHARS / shown.documents.length);
  if (!shown.documents.some(({ content }) => content !== null && content.length > room)) return shown;
  const documents = shown.documents.map((found) => ({
    ...found,
    content: found.content && previewOf(found.content, room),
  }));
  return { ...shown, documents, preview: true };
}

/** A turn as a session's page shows it, with its long payloads cut short. */
export function turnPreview(turn: Turn): Turn {
  const cut = (text: string | null): string | null => text && previewOf(text, PREVIEW_CHARS);
  return { ...turn, input: cut(turn.input), answer: cut(turn.answer), steps: turn.steps.map(stepPreview) };
}
