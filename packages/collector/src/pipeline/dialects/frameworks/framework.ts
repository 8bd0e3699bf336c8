import type { Attributes, AttributeValue, Span } from '../../../model/records.ts';
import type { Dialect } from '../dialect.ts';

/** What the no-content level keeps of a model's messages, or of what a tool, a guardrail or a retriever returned. */
export type Outline = (value: AttributeValue, sort: 'llm' | 'tool' | 'guardrail' | 'retriever') => AttributeValue;

export interface Framework extends Dialect {
  /**
   * For a producer whose spans make sense only together. `spans` gets those of one trace whose scope matches, in time
   * order, and gives the spans to read in their place. It is pure, and leaves the given ones as they are.
   */
  mend?: { scope: RegExp; spans(own: readonly Span[]): Span[] };
  /** What the no-content level keeps of an attribute that holds the turn's shape. Undefined for any other. */
  withoutContent?(attributes: Attributes, key: string, outline: Outline): AttributeValue | undefined;
}
