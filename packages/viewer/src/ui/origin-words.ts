import type { ValueOrigin } from '@navlog/collector/api';
import { type Language, language } from '../i18n/language.ts';

/** As much of a value's origin as its words depend on. */
export type WordedOrigin = Pick<ValueOrigin, 'from' | 'via' | 'name' | 'untrusted'>;

/** `{}` stands for the name of the tool, the store or the memory. */
const en = {
  label: {
    user: 'from the user',
    system: 'from the system prompt',
    result: 'from a tool’s result',
    document: 'from a document',
    memory: 'from a memory',
    none: 'no origin',
    unknown: 'origin unknown',
    common: 'too common to trace',
  },
  named: { result: 'from the result of {}', document: 'from a document in {}', memory: 'from the memory {}' },
  meaning: {
    user: 'The user said this value.',
    system: 'The application put this value in a prompt.',
    result: 'A tool returned this value, and the user never said it.',
    document: 'A retrieved document holds this value, and the user never said it.',
    memory: 'A memory holds this value, and the user never said it in this session.',
    none: 'Nothing earlier in the session holds this value. The model worked it out or made it up.',
    unknown: 'Where this value came from cannot be told, since some of the session’s text was not stored.',
    common: 'This value is too common to trace.',
  },
  untrusted: 'Untrusted',
  untrustedMeaning: 'This value appears only in text that anyone may have written, and the user never said it.',
};

const zh: typeof en = {
  label: {
    user: '来自用户',
    system: '来自系统提示词',
    result: '来自工具的结果',
    document: '来自文档',
    memory: '来自记忆',
    none: '没有来源',
    unknown: '来源未知',
    common: '过于常见，无法追溯',
  },
  named: { result: '来自 {} 的结果', document: '来自 {} 中的文档', memory: '来自记忆 {}' },
  meaning: {
    user: '这个值是用户说的。',
    system: '这个值是应用写在提示词里的。',
    result: '这个值由工具返回，用户从未说过。',
    document: '这个值出自检索到的文档，用户从未说过。',
    memory: '这个值出自记忆，用户在本次会话中从未说过。',
    none: '会话此前的内容里都没有这个值，它是模型推算或编造的。',
    unknown: '会话的部分文本没有保存，无法判断这个值从何而来。',
    common: '这个值过于常见，无法追溯。',
  },
  untrusted: '不可信',
  untrustedMeaning: '这个值只出现在任何人都可能写入的内容里，用户从未说过。',
};

export const untrustedWord = (): string => ({ en, zh })[language.value].untrusted;

export interface OriginWords {
  /** A few words, around the source's name. That is recorded text, so the caller draws or escapes it. */
  label: [before: string, name: string, after: string];
  /** The word that leads the label of an untrusted value. */
  warning: string | undefined;
  /** One sentence. */
  meaning: string;
}

export const kindOfOrigin = ({ from, via = 'result' }: WordedOrigin): keyof typeof en.label =>
  from === 'tool' ? via : from;

/** The one wording of an origin, for pages and reports. */
export function wordOrigin(origin: WordedOrigin, inLanguage: Language = language.value): OriginWords {
  const words = { en, zh }[inLanguage];
  const kind = kindOfOrigin(origin);
  const name = (origin.from === 'tool' && origin.name) || '';
  const [before = '', after = ''] = (name ? words.named[origin.via ?? 'result'] : words.label[kind]).split('{}');
  return {
    label: [before, name, after],
    warning: origin.untrusted && words.untrusted,
    meaning: origin.untrusted ? words.untrustedMeaning : words.meaning[kind],
  };
}
