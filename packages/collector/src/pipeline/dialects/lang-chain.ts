import { parseJson } from './json.ts';
import { fieldsOf, label } from './values.ts';

const PLUMBING =
  /^(__start__|__end__|LangGraph|Runnable|Channel(Write|Read)|Branch<|_write|.*(PromptTemplate|OutputParser)|tools_condition|should_continue)/;

/** LangChain and LangGraph report their own wiring as spans, whichever instrumentation exports them. */
export const isLangChainPlumbing = (spanName: string): boolean => PLUMBING.test(spanName);

/** An instrumentation may name a tool after its class. The message that wraps its result has the real name. */
export function toolName(reported: string, output: unknown): string {
  if (!/^Dynamic(Structured)?Tool$/.test(reported)) return reported;
  return label(fieldsOf(fieldsOf(parseJson(output)).kwargs).name) ?? reported;
}

/** The provider's id in a model's whole response, or in LangChain's record of it. */
export function responseFacts(response: unknown): { responseId: string | null } {
  const fields = fieldsOf(response);
  const serialised = fieldsOf(fieldsOf([fields.generations].flat(2)[0]).message ?? fields);
  const message = fieldsOf(serialised.kwargs ?? serialised);
  const id = label(fieldsOf(message.response_metadata).id ?? fieldsOf(message.additional_kwargs).id ?? message.id);
  return {
    // LangChain makes up an id where the provider gave none.
    responseId: id === null || /^(lc_)?run-/.test(id) ? null : id,
  };
}
