// Some agents call tools in plain text, as ReAct does, and give each result back under the user's role.

const ACTION =
  /^[^\w\n]{0,40}(Action Input\W{0,8}[:：]|Action( \d+)?\W{0,8}[:：]\W{0,40}[\w.-]{1,200}\s*[[(:{]|(行动|动作)输入[:：])|<tool_call>/im;
const OBSERVATION =
  /^[\s#*[<]*(observation( \d+)?|(tool|function)[ _-]?(result|output|response)s?|观察(结果)?|工具(调用|执行)?(结果|返回|输出))[\s*]*[:：\]>\n]/i;
const LABEL_CHARS = 60;

export const isAction = (reply: string | undefined): boolean => reply !== undefined && ACTION.test(reply);

export const isObservation = (text: string): boolean => OBSERVATION.test(text.slice(0, LABEL_CHARS));

/** What follows a model's action in a prompt that holds the whole exchange as one text. */
export function observationIn(text: string, action: string | undefined): string | undefined {
  const at = action === undefined ? -1 : text.indexOf(action);
  return at < 0 ? undefined : text.slice(at + (action?.length ?? 0));
}
