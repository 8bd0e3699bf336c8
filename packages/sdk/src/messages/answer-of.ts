import { toText } from '../support/to-text.ts';

/** A callback's result is the answer. Where that is a library's own result, the answer is what the model said in it. */
export function answerOf(result: unknown, lastModelText: string | undefined): string | undefined {
  if (typeof result !== 'object' || result === null) return toText(result ?? lastModelText);
  const isStream = Symbol.asyncIterator in result || 'textStream' in result || result instanceof Response;
  if (isStream) return lastModelText;
  const isPlain = [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(result));
  const isLibrarys = !isPlain || '_request_id' in result || 'messages' in result;
  return (isLibrarys ? lastModelText : undefined) ?? toText(result);
}
