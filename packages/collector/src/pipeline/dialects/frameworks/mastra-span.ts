import type { Span } from '../../../model/records.ts';
import { parseJson } from '../json.ts';
import { type Fields, fieldsOf, label } from '../values.ts';

export const MASTRA = {
  type: 'mastra.span.type',
  resumedFrom: 'mastra.metadata.resumedFromSpanId',
} as const;

export const typeOf = (span: Span | undefined): unknown => span?.attributes[MASTRA.type];

/** Each type of span keeps its input and output under a name of its own. */
export const payloadOf = ({ attributes: a }: Span, side: 'input' | 'output'): unknown =>
  a[`mastra.${label(a[MASTRA.type])}.${side}`];

export const fieldsIn = (span: Span, side: 'input' | 'output'): Fields => fieldsOf(parseJson(payloadOf(span, side)));

export const isRun = (span: Span): boolean => typeOf(span) === 'agent_run' || typeOf(span) === 'workflow_run';

export const clientToolOf = ({ name }: Span): string => name.replace(/^client_tool_call /, '');
