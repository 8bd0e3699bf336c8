import { spellOut, spellOutPassage } from '@navlog/collector/spell-out';
import { formatCompact } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { Step } from '../ui/api-types.ts';
import { APPROVAL_LOOKS, type Look, OUTCOME_LOOKS, STATUS_LOOKS, STEP_LOOKS } from '../ui/looks.ts';
import { MARKERS } from '../ui/markers.ts';
import { errorOf, outcomeOf } from './model/step-traits.ts';
import { t } from './strings.ts';

export function lookOf(step: Step): Look {
  if (step.kind === 'verdict') return OUTCOME_LOOKS[outcomeOf(step)];
  if (step.kind === 'approval') return APPROVAL_LOOKS[step.outcome];
  if (errorOf(step) !== null) return STATUS_LOOKS.failed;
  if (step.kind === 'other' && step.type === 'pause') return STEP_LOOKS.pause;
  return STEP_LOOKS[step.kind === 'other' && step.type !== 'span' ? 'agent' : step.kind];
}

export function kindOf(step: Step): string {
  if (step.kind === 'other') return t.other[step.type];
  if (step.kind === 'retrieval' && step.rerank) return t.rerank;
  return step.kind === 'model' && step.embedding ? t.embeddings : words.stepKind[step.kind];
}

export function marked(figure: string, estimated: boolean | undefined): string {
  return estimated ? t.asEstimate(figure) : figure;
}

/** A step in a few words: what it is, and what it is about. */
export function describeStep(step: Step): { title: string; subject: string } {
  switch (step.kind) {
    case 'input':
    case 'answer':
      return { title: words.stepKind[step.kind], subject: step.text };
    case 'plan': {
      const count = step.items.length;
      return { title: words.stepKind.plan, subject: step.summary ?? (count > 0 ? t.planItems(count) : '') };
    }
    case 'model': {
      const { usage } = step;
      const tokens =
        usage && marked(t.tokenCount(formatCompact(usage.inputTokens + usage.outputTokens)), usage.estimated);
      return { title: step.model ?? kindOf(step), subject: step.error ?? tokens ?? '' };
    }
    case 'verdict':
      return {
        title: words.outcome[outcomeOf(step)],
        subject: step.tool ?? (step.stage && words.stage[step.stage]) ?? step.rule ?? '',
      };
    case 'approval':
      return { title: words.approval[step.outcome], subject: step.approver ?? step.tool ?? '' };
    case 'tool':
      return { title: spellOut(step.name), subject: step.error ?? glanceAt(step.arguments ?? '') };
    case 'memory':
      return { title: t.memory[step.operation], subject: step.error ?? step.query ?? step.key ?? '' };
    case 'retrieval':
      return { title: kindOf(step), subject: step.error ?? step.query ?? step.rerank?.model ?? step.store ?? '' };
    case 'other':
      if (step.type === 'pause') return { title: t.other.pause, subject: step.name };
      return { title: step.name, subject: step.error ?? t.other[step.type] };
  }
}

/** A string that, with no quotes, could pass for another kind of value or for more members. */
const NEEDS_QUOTES = /^(?:$|[ \d-]|(?:true|false|null)$)| $|[,:，：{}[\]\\]/;

/** JSON arguments with only the punctuation that they need: `order: A1, amount: 80`. */
function glanceAt(json: string): string {
  if (!json.startsWith('{')) return spellOutPassage(json.slice(0, 200));
  const glance = json
    .slice(1, 200)
    .replace(/}$/, '')
    .replace(/"((?:[^"\\]|\\.)*)(?:"|\\?$)|([:,])|\s+/g, (quoted, text?: string, mark?: string) => {
      if (text === undefined) return mark ? `${mark} ` : '';
      return NEEDS_QUOTES.test(text.replace(MARKERS, 'x')) ? quoted : text;
    });
  return spellOut(glance.replace(/[ \ud800-\udbff]$/, ''));
}
