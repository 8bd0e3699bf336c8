import { isSignature, mergeTurns, Rejection, sign, textOf } from './model-content.ts';
import { type Reply, USAGE } from './model-script.ts';

const STATUSES = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

// Unlike the other providers, Gemini leaves thoughts out of its count of output.
const usageMetadata = {
  promptTokenCount: USAGE.input,
  cachedContentTokenCount: USAGE.cached,
  candidatesTokenCount: USAGE.output - USAGE.reasoning,
  thoughtsTokenCount: USAGE.reasoning,
  totalTokenCount: USAGE.input + USAGE.output,
};

const turnsOf = (contents) => mergeTurns([contents].flat(), ({ parts }) => [parts].flat());
const having = (turn, key) => turn?.parts.filter((part) => part[key]) ?? [];
const isQuestion = ({ role, parts }) => role === 'user' && textOf(parts);
const allowedBy = (toolConfig) => toolConfig?.functionCallingConfig?.allowedFunctionNames ?? [];

function resultOf({ functionResponse: { response } }) {
  const result = response.output ?? response.content ?? response;
  return typeof result === 'string' ? result : JSON.stringify(result);
}

function checkPairs(turns) {
  for (let at = 0; at <= turns.length; at++) {
    const [calls, results] = [having(turns[at - 1], 'functionCall'), having(turns[at], 'functionResponse')];
    if (calls.length === results.length) continue;
    throw new Rejection(
      calls.length === 0
        ? 'Please ensure that function response turn comes immediately after a function call turn.'
        : 'Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.',
    );
  }
}

function checkSignatures(turns) {
  const signed = turns.flatMap((turn) => having(turn, 'thoughtSignature'));
  if (!signed.every(({ thoughtSignature }) => isSignature(thoughtSignature)))
    throw new Rejection('Corrupted thought signature.');
  // Only calls made since the user last spoke must have one.
  const asked = turns.findLastIndex(isQuestion);
  if (!textOf(turns[asked]?.parts).includes('THINK')) return;
  for (const turn of turns.slice(asked)) {
    const [first] = having(turn, 'functionCall');
    if (first && !first.thoughtSignature)
      throw new Rejection('Function call is missing a thought_signature in functionCall parts.');
  }
}

/** The signature goes on the first call, or else on the last part. */
function partsOf({ text, calls, thinking = [] }: Reply) {
  const parts = [
    ...thinking.map((text) => ({ text, thought: true })),
    ...text.map((text) => ({ text })),
    ...calls.map(({ name, args }) => ({ functionCall: { name, args } })),
  ];
  if (thinking.length > 0) parts.at(-Math.max(calls.length, 1)).thoughtSignature = sign(thinking.join(''));
  return parts;
}

const responseOf = (parts, responseId, modelVersion, isLast) => ({
  candidates: [{ content: { parts, role: 'model' }, ...(isLast && { finishReason: 'STOP' }), index: 0 }],
  usageMetadata: isLast ? usageMetadata : { promptTokenCount: USAGE.input, totalTokenCount: USAGE.input },
  modelVersion,
  responseId,
});

/** Gemini's generateContent. Its calls have no id, and the `model` of a request comes from the path. */
export const gemini = {
  error: ({ status, message }) => ({ error: { code: status, message, status: STATUSES[status] ?? 'INTERNAL' } }),
  frame: (event) => `data: ${JSON.stringify(event)}\r\n\r\n`,

  read({ contents, tools = [], toolConfig }) {
    const turns = turnsOf(contents);
    return {
      input: textOf(turns.findLast(isQuestion)?.parts),
      tools: [tools].flat().flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
      forced: toolConfig?.functionCallingConfig?.mode === 'ANY' ? allowedBy(toolConfig)[0] : undefined,
      results: having(turns.at(-1), 'functionResponse').map(resultOf),
    };
  },

  check(body) {
    const { tools } = gemini.read(body);
    if (!allowedBy(body.toolConfig).every((name) => tools.includes(name)))
      throw new Rejection('`allowed_function_names` should be a subset of the provided `function_declarations` names.');
    checkPairs(turnsOf(body.contents));
    checkSignatures(turnsOf(body.contents));
  },

  whole({ text, calls, thinking = [] }: Reply, id, { model }) {
    const joined = (pieces) => (pieces.length > 0 ? [pieces.join('')] : []);
    return responseOf(partsOf({ text: joined(text), calls, thinking: joined(thinking) }), id, model, true);
  },

  /** Each piece of text is an event. Calls arrive whole and together, and no event marks the end. */
  *events(reply: Reply, id, { model }) {
    const parts = partsOf(reply);
    const calls = parts.filter(({ functionCall }) => functionCall);
    const chunks = parts.filter(({ functionCall }) => !functionCall).map((part) => [part]);
    if (calls.length > 0 || chunks.length === 0) chunks.push(calls);
    for (const chunk of chunks) yield responseOf(chunk, id, model, chunk === chunks.at(-1));
  },
};
