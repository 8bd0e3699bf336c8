import { say, type Wording } from '../../model/wording.ts';

const quote = (codes: string[], between: string): string => codes.map((code) => `\`${code}\``).join(between);

export const set = (...codes: string[]): Wording =>
  say(`Set ${quote(codes, ' and ')}.`, `设置 ${quote(codes, ' 和 ')}。`);
export const wrapIn = (...ways: string[]): Wording =>
  say(`Run each request inside ${quote(ways, ' or ')}.`, `在 ${quote(ways, ' 或 ')} 中运行每个请求。`);
export const unset = (...codes: string[]): Wording =>
  say(
    `It is sent by default. Remove ${quote(codes, ' or ')} where it is set.`,
    `默认会发送。如果设置了 ${quote(codes, ' 或 ')}，请去掉。`,
  );
