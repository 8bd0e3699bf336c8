import type { Attributes, AttributeValue, Span } from '../../../model/records.ts';
import { adk } from './adk.ts';
import { dify } from './dify.ts';
import type { Framework, Outline } from './framework.ts';
import { langSmith } from './langsmith.ts';
import { mastra } from './mastra.ts';
import { mlflow } from './mlflow.ts';
import { pydanticAi } from './pydantic-ai.ts';
import { springAi } from './spring-ai.ts';

/** Agent frameworks and platforms that write spans in their own way. */
export const FRAMEWORKS: readonly Framework[] = [adk, mastra, mlflow, langSmith, pydanticAi, dify, springAi];

const MENDS = FRAMEWORKS.flatMap(({ mend }) => mend ?? []);

const byStart = (a: Span, b: Span): number => Number(a.startNs - b.startNs) || (a.spanId < b.spanId ? -1 : 1);

/** A trace's spans as they are to be read. What is stored stays as it was sent. */
export function mendSpans(spans: readonly Span[]): readonly Span[] {
  const scopes = new Set<string>();
  for (const { origin } of spans) scopes.add(origin.scopeName);
  let mended = spans;
  for (const mend of MENDS) {
    if (![...scopes].some((name) => mend.scope.test(name))) continue;
    const isOwn = ({ origin }: Span): boolean => mend.scope.test(origin.scopeName);
    const own = mend.spans(mended.filter(isOwn).sort(byStart));
    mended = own.concat(mended.filter((span) => !isOwn(span))).sort(byStart);
  }
  return mended;
}

export function frameworkOutline(attributes: Attributes, key: string, outline: Outline): AttributeValue | undefined {
  for (const framework of FRAMEWORKS) {
    const kept = framework.withoutContent?.(attributes, key, outline);
    if (kept !== undefined) return kept;
  }
  return undefined;
}
