import type { Gap } from './api.ts';

export type Advice = Gap['advice'];

const quote = (codes: string[], between: string): string => codes.map((code) => `\`${code}\``).join(between);

export const say = (en: string, zh: string): Advice => ({ en, zh });
export const set = (...codes: string[]): Advice =>
  say(`Set ${quote(codes, ' and ')}.`, `设置 ${quote(codes, ' 和 ')}。`);
export const wrapIn = (...ways: string[]): Advice =>
  say(`Run each request inside ${quote(ways, ' or ')}.`, `在 ${quote(ways, ' 或 ')} 中运行每个请求。`);
export const unset = (...codes: string[]): Advice =>
  say(
    `It is sent by default. Remove ${quote(codes, ' or ')} where it is set.`,
    `默认会发送。如果设置了 ${quote(codes, ' 或 ')}，请去掉。`,
  );
