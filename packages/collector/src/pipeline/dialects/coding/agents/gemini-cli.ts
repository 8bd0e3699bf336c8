import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../../model/records.ts';
import { jsonText, parseJson } from '../../json.ts';
import { type Fields, fieldsOf, isFields, label } from '../../values.ts';
import { askedPerson, type Call, type Given, modelCall, type Piece, prompt, reply, toolRun } from '../piece.ts';
import type { CodingAgent } from './agent.ts';
import { compactArguments, exitError, type Fork, MOVED, readForkEvent } from './gemini-events.ts';

/** The text is the JSON of the whole response, or of each chunk of a stream. */
function partsIn(response: Given): Fields[] {
  return [parseJson(response)].flat().flatMap((chunk) => {
    const [candidate] = [fieldsOf(chunk).candidates].flat();
    return [fieldsOf(fieldsOf(candidate).content).parts].flat().filter(isFields);
  });
}

function withResponse(call: Piece, response: Given): Piece[] {
  const parts = partsIn(response);
  if (parts.length === 0) return [call];
  const text = parts.map((part) => (part.thought ? '' : (label(part.text) ?? ''))).join('');
  // A call has one id here and another in the history, so it is given none and is matched by its place.
  const calls = parts
    .map(({ functionCall }) => functionCall)
    .filter(isFields)
    .map(({ name, args }) => ({ type: 'tool_call', name, arguments: args }));
  const said = text === '' ? [] : [{ type: 'text', content: text }];
  call.attributes[GEN_AI.outputMessages] = jsonText([{ role: 'assistant', parts: [...said, ...calls] }]);
  if (calls.length > 0) call.attributes[GEN_AI.finishReasons] = ['tool_calls'];
  return text === '' || calls.length > 0 ? [call] : [call, reply(text)];
}

/** `accept` is logged alike for a call that a person approved and one that a rule allowed. */
const FORK: Fork = {
  approvals: ['modify'],
  sideAgentOf: ({ role }) => (role === 'main' ? null : label(role)),
  withResponse,
};

/** With its `traces` setting on, a tool's span holds the call's request, which says whether a person approved it. */
const requestIn = (a: Attributes): Fields => fieldsOf(parseJson(a[GEN_AI.inputMessages]));

/** Only the interactive program counts its prompts, and only there is each prompt one trace. */
const isCounted = (promptId: string | null): boolean => promptId?.includes('########') === true;

function promptOfSpan(a: Attributes): string | null {
  return label(a['gen_ai.prompt.name']) ?? label(requestIn(a).prompt_id);
}

const isFromEditor = (promptId: string | null): boolean => /^[0-9a-f]+$/.test(promptId ?? '');

/** Under an editor, only the lines that end a command's result in the history tell how it ended. */
const EXITED_BADLY =
  /"name":"run_shell_command",(?="response":\{"output":"[^"\\]*(?:\\.[^"\\]*)*?\\nExit Code: -?[1-9]\d*(?:\\n(?:Signal|Background PIDs|Process Group PGID): [\w, ]+)+(?:\\n<\/untrusted_context>)?")/g;

/** `/compress` logs no prompt. It makes a call with this id, and then another that checks the first. */
const COMPRESS = /^compress-\d+/;
const COMMAND: Fork = { approvals: [], sideAgentOf: () => null, withResponse: (call) => [call] };

function readEvent(name: string, a: Attributes, id: string): Piece[] {
  const promptId = label(a.prompt_id);
  const command = COMPRESS.exec(promptId ?? '')?.[0];
  if (command && name === 'api_request') return command === promptId ? [prompt('/compress')] : [];
  const history = isFromEditor(promptId)
    ? label(a.request_text)?.replace(EXITED_BADLY, '$&"is_error":true,')
    : undefined;
  return readForkEvent(name, history ? { ...a, request_text: history } : a, id, command ? COMMAND : FORK);
}

/** The span of a command that failed gives its output, since the history gives a failed call none. */
function readRun(call: Call, output: Given): Piece {
  if (label(output)?.startsWith('{"status":"success"') === false) return toolRun(call, 'error');
  const { data, resultDisplay } = fieldsOf(fieldsOf(parseJson(output)).response);
  const error = exitError(data);
  return toolRun(call, error, error && label(resultDisplay));
}

export const geminiCli: CodingAgent = {
  name: 'gemini-cli',
  sends: ({ scopeName }) => scopeName === 'gemini-cli',
  readEvent,
  readSpan({ name, attributes: a, statusMessage }) {
    const promptId = name === 'llm_call' || name === 'tool_call' ? promptOfSpan(a) : null;
    // Where any other span belongs is not known, and its events tell the same.
    if (promptId === null || !(isCounted(promptId) || promptId === a[GEN_AI.conversationId])) return [];
    if (name === 'llm_call') return [modelCall(a[GEN_AI.requestModel], {}, statusMessage || null)];
    const { callId, args, isUserConfirmed } = requestIn(a);
    const call = { name: a[GEN_AI.toolName], id: label(callId), arguments: compactArguments(args) };
    return [
      ...(isUserConfirmed === true ? askedPerson(call, true, 'user') : []),
      readRun(call, a[GEN_AI.outputMessages]),
    ];
  },
  homeOf({ attributes: a }, hasTrace) {
    const promptId = label(a.prompt_id) ?? promptOfSpan(a);
    // A run with `-p` gives its prompt the session's id, also when it resumes the session.
    if (promptId === null || a.interactive === false || promptId === a[GEN_AI.conversationId]) return 'time';
    const command = COMPRESS.exec(promptId)?.[0];
    if (command) return { promptId: command };
    // Some calls beside the conversation have a word for an id, and only a trace ties them to a prompt.
    if (hasTrace && FORK.sideAgentOf(a) !== null && !isFromEditor(promptId)) return 'trace';
    // The count starts again when a session is resumed, so a trace is the safer guide. A sub-agent's id has one `#`.
    return hasTrace && promptId.includes('#') ? 'trace' : { promptId };
  },
  moved: new Set([...MOVED, GEN_AI.inputMessages, GEN_AI.outputMessages, 'gen_ai.agent.description']),
};
