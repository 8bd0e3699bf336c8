import type { Finding } from './api-types.ts';

type Facts = Finding['facts'];

function callInEnglish({ tool, call }: Facts, value: string): string {
  if (call === 'stopped') return `The agent asked for ${tool} with ${value}. The call did not run.`;
  return `${tool} ${call === 'failed' ? 'was called' : 'ran'} with ${value}.${call === 'failed' ? ' The call failed.' : ''}`;
}

function sourceInEnglish({ via, source }: Facts): string {
  if (via === 'document') return `a document retrieved${source ? ` from ${source}` : ''}`;
  if (via === 'memory') return source ? `the memory ${source}` : 'a memory';
  return `the result of ${source ?? 'a tool'}`;
}

function callInChinese({ tool, path, call }: Facts, origin: string): string {
  const ending =
    call === 'stopped' ? '这次调用没有执行。' : call === 'failed' ? '这次调用失败了。' : '这次调用已执行。';
  return `${tool} 的参数${path ? ` ${path} ` : ''}${origin}。${ending}`;
}

function sourceInChinese({ via, source }: Facts): string {
  if (via === 'document') return `${source ? `从 ${source} ` : ''}检索到的文档`;
  if (via === 'memory') return source ? `记忆 ${source}` : '一条记忆';
  return `${source ? `${source} ` : '工具'}的结果`;
}

const at = ({ path }: Facts): string => (path ? ` in “${path}”` : '');

/** The words for the findings that rest on where an argument came from. */
export const originExplainers = {
  en: {
    untrusted_value: (facts: Facts) => ({
      what: callInEnglish(facts, `a value${at(facts)} that only an untrusted source gave: ${sourceInEnglish(facts)}`),
      next: 'Read the source for planted instructions, and check whether the user meant this value. A rule with untrusted() stops such calls.',
    }),
    invented_id: (facts: Facts) => ({
      what: callInEnglish(facts, `an id${at(facts)} that no user, system prompt or tool had given`),
      next: 'The model may have made it up. Check which record it names. A rule with origin() can send such calls to a person.',
    }),
  },
  zh: {
    untrusted_value: (facts: Facts) => ({
      what: callInChinese(facts, `只来自不可信的来源：${sourceInChinese(facts)}`),
      next: '查看来源中是否被植入了指令，并确认这个值是否出自用户本意。可以用含 untrusted() 的规则拦截这类调用。',
    }),
    invented_id: (facts: Facts) => ({
      what: callInChinese(facts, '是一个没有来源的标识，用户、系统提示词和工具都没有给出过它'),
      next: '它可能是模型编造的，请核实它指向哪条记录。可以用含 origin() 的规则把这类调用转人工。',
    }),
  },
};
