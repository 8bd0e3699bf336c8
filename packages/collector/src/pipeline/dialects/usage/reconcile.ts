import type { Usage } from '../dialect.ts';
import { type Figures, INPUT_PARTS, OUTPUT_PARTS, PARTS, type Part, sum } from './figures.ts';

/** What is known of a call besides its figures. */
export interface Habits {
  model?: string | null | undefined;
  /** The producer is known to leave the cache out of input. */
  inputExcludesCache?: boolean | undefined;
}

export interface Reconciled {
  usage: Usage;
  /** False when no known habit makes the figures fit each other. */
  agreed: boolean;
}

const CACHE: readonly Part[] = ['cacheRead', 'cacheWrite'];
const MAY_BE_CLAUDE = /claude|^$/i;
const GEMINI = /gemini/i;
const BEFORE_THINKING = /gemini-(?:1\.|2\.0-(?!flash-thinking))/i;

const sumOf = (figures: Figures, parts: readonly Part[]): number => sum(parts.map((part) => figures[part]));

/** Those of `parts` that add up to `gap`, with earlier ones preferred. Null when none do. */
function partsMaking(gap: number, figures: Figures, parts: readonly Part[]): Part[] | null {
  if (gap === 0) return [];
  for (const [index, part] of parts.entries()) {
    const count = figures[part];
    const rest = count > 0 && count <= gap && partsMaking(gap - count, figures, parts.slice(index + 1));
    if (rest) return [part, ...rest];
  }
  return null;
}

/** A part cannot exceed its whole. */
function surelyOutside(figures: Figures, { inputExcludesCache }: Habits): Part[] {
  const outside = inputExcludesCache || sumOf(figures, CACHE) > (figures.input ?? 0) ? [...CACHE] : [];
  if (figures.reasoning > (figures.output ?? 0)) outside.push('reasoning');
  return outside;
}

function usageWith(figures: Figures, outside: readonly Part[]): Usage {
  const added = (parts: readonly Part[]): number =>
    sum(parts.map((part) => (outside.includes(part) ? figures[part] : 0)));
  return {
    inputTokens: (figures.input ?? 0) + added(INPUT_PARTS),
    outputTokens: (figures.output ?? 0) + added(OUTPUT_PARTS),
    cachedInputTokens: figures.cacheRead,
    cacheWriteTokens: figures.cacheWrite,
    reasoningTokens: figures.reasoning,
  };
}

/** Gives what only the total counts to the side that it must belong to. False when that cannot be told. */
function placeSurplus(surplus: number, usage: Usage, figures: Figures, model: string): boolean {
  if (figures.input === null) usage.inputTokens += surplus;
  else if (figures.output === null) usage.outputTokens += surplus;
  // Gemini's total also counts thinking and the prompts of its own tools, and libraries pass on the total without them.
  else if (!GEMINI.test(model)) return false;
  else if (figures.reasoning > 0 || BEFORE_THINKING.test(model)) usage.inputTokens += surplus;
  else {
    usage.outputTokens += surplus;
    usage.reasoningTokens = surplus;
  }
  return true;
}

/** A total below the sum either leaves out a part, or shows that the part was added twice. False when it does neither. */
function placeShortfall(shortfall: number, usage: Usage, figures: Figures, habits: Habits): boolean {
  const parts = partsMaking(shortfall, figures, [...CACHE, 'reasoning']);
  if (!parts) return false;
  const reasoning = parts.includes('reasoning') ? figures.reasoning : 0;
  const cache = shortfall - reasoning;
  // Anthropic gives no total, and a library that makes one up may leave the cache out of it.
  const mayLeaveOut = habits.inputExcludesCache || MAY_BE_CLAUDE.test(habits.model ?? '');
  if (!mayLeaveOut && (figures.input ?? 0) - cache >= sumOf(figures, CACHE)) usage.inputTokens -= cache;
  if ((figures.output ?? 0) >= 2 * reasoning) usage.outputTokens -= reasoning;
  return true;
}

/** Makes input include the cache, and output include reasoning. The total shows which parts were left out. */
export function reconcile(figures: Figures, habits: Habits): Reconciled {
  const outside = surelyOutside(figures, habits);
  const usage = usageWith(figures, outside);
  const gap = figures.total === null ? 0 : figures.total - usage.inputTokens - usage.outputTokens;
  if (gap === 0) return { usage, agreed: true };
  if (gap < 0) return { usage, agreed: placeShortfall(-gap, usage, figures, habits) };
  const open = PARTS.filter((part) => !outside.includes(part));
  const found = partsMaking(gap, figures, open);
  if (found) return { usage: usageWith(figures, [...outside, ...found]), agreed: true };
  return { usage, agreed: placeSurplus(gap, usage, figures, habits.model ?? '') };
}

/** A span's figures are a copy of the response's, so the response decides wherever it knows as much. */
export function reconcileWithResponse(copy: Figures, response: Figures, habits: Habits): Reconciled {
  const own = reconcile(copy, habits).usage;
  const { usage: raw, agreed } = reconcile(response, { model: habits.model });
  const known = { ...response };
  for (const part of PARTS) known[part] = Math.max(copy[part], response[part]);
  const rawInput = Boolean(response.input) && sumOf(response, CACHE) >= sumOf(copy, CACHE);
  const rawOutput = Boolean(response.output) && raw.reasoningTokens >= copy.reasoning;
  const usage: Usage = {
    inputTokens: rawInput ? raw.inputTokens : own.inputTokens || raw.inputTokens,
    outputTokens: rawOutput ? raw.outputTokens : own.outputTokens || raw.outputTokens,
    cachedInputTokens: known.cacheRead,
    cacheWriteTokens: known.cacheWrite,
    reasoningTokens: rawOutput ? raw.reasoningTokens : Math.max(own.reasoningTokens, raw.reasoningTokens),
  };
  const fits = (side: 'input' | 'output', parts: readonly Part[]): boolean => {
    const [a, b] = [copy[side], response[side]];
    return !a || !b || partsMaking(Math.abs(a - b), known, parts) !== null;
  };
  const sameTotal = copy.total === usage.inputTokens + usage.outputTokens;
  return { usage, agreed: agreed && (sameTotal || (fits('input', INPUT_PARTS) && fits('output', OUTPUT_PARTS))) };
}
