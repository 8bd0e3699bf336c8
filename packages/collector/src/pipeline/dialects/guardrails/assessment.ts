import { isFields, label } from '../values.ts';

/** What a guardrail's report says that it did with the text. */
export interface Assessment {
  blocked: boolean;
  masked: boolean;
  /** The topics, filters or kinds of data that it blocked. Never the words that matched. */
  category: string | null;
}

const MAX_DEPTH = 12;

/** Bedrock's guardrails and LiteLLM's content filter both list what they found, each with its `action`. */
export function assess(report: unknown): Assessment {
  const categories = new Set<string>();
  let [blocked, masked] = [false, false];
  const visit = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
    for (const member of Object.values(value)) visit(member, depth + 1);
    if (!isFields(value)) return;
    masked ||= value.action === 'ANONYMIZED' || value.action === 'MASK';
    if (value.action !== 'BLOCKED' && value.action !== 'BLOCK') return;
    blocked = true;
    const category = label(value.name ?? value.category ?? value.type);
    if (category !== null) categories.add(category);
  };
  visit(report, 0);
  return { blocked, masked, category: [...categories].join(', ') || null };
}

/** The shortest report that has this assessment. */
export const outlineOfAssessment = ({ blocked, masked, category }: Assessment): Record<string, string | null> => ({
  action: blocked ? 'BLOCKED' : masked ? 'ANONYMIZED' : 'NONE',
  category,
});
