import { CircleDashed, CircleHelp, Hourglass } from 'lucide-preact';
import type { JSX } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { formatNumber } from '../i18n/format.ts';
import type { InboxItem, RequestOrigins } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { ExactText } from '../ui/exact-text.tsx';
import type { Look } from '../ui/looks.ts';
import { type OriginLink, UNTRUSTED_LOOK } from '../ui/origin-badge.tsx';
import { OriginsFailed } from '../ui/origin-tree.tsx';
import { Notice } from '../ui/states.tsx';
import type { LoadedOrigins } from './use-request-origins.ts';

type Doubt = NonNullable<InboxItem['doubts']>[number];
type Value = RequestOrigins['values'][number];

const LOOKS: Record<Doubt, Look> = { untrusted: UNTRUSTED_LOOK, invented: { tone: 'escalate', icon: CircleDashed } };
const SAID_VALUES = 3;

/** `{value}`, `{path}` and `{name}` stand for recorded text. */
const t = defineStrings({
  en: {
    badge: { untrusted: 'Untrusted value', invented: 'Id with no origin' },
    argument: '{value} in “{path}”',
    source: { result: 'what a tool returned', document: 'a retrieved document', memory: 'a memory' },
    named: { result: 'what {name} returned', document: 'a document in {name}', memory: 'the memory {name}' },
    untrusted: (value: string, source: string) =>
      `${value} appears only in ${source}, which anyone may have written. The user never said it.`,
    invented: (value: string) =>
      `${value} has no origin. No user, prompt or tool gave it, so the model may have made it up.`,
    seeSource: 'See the source',
    more: (count: number) => `The arguments show ${formatNumber(count)} more of this kind.`,
    unknown: 'Where some of these values came from cannot be told, since not all the text was stored.',
    awaited: 'It is not known yet where these values came from. This page will say once the agent’s steps arrive.',
    missing: 'It is not known where these values came from: the collector lacks the steps that led to this call.',
  },
  zh: {
    badge: { untrusted: '含不可信的值', invented: '标识没有来源' },
    argument: '参数 {path} 的值 {value}',
    source: { result: '工具返回的内容', document: '检索到的文档', memory: '一条记忆' },
    named: { result: ' {name} 返回的内容', document: ' {name} 的文档', memory: '记忆 {name} ' },
    untrusted: (value, source) => `${value} 只出现在${source}里，而这些内容任何人都可能写入。用户从未说过这个值。`,
    invented: (value) => `${value} 没有来源。用户、提示词和工具都没有给出过它，可能是模型编造的。`,
    seeSource: '查看来源',
    more: (count) => `参数中还有 ${formatNumber(count)} 个这样的值。`,
    unknown: '部分文本没有保存，有些值无法判断从何而来。',
    awaited: '暂时还不知道这些值从何而来。智能体的步骤送达后，本页会自动更新。',
    missing: '收集器没有这次调用之前的步骤，无法知道这些值从何而来。',
  },
});

function Sentence({ origin, link }: { origin: Value; link: OriginLink | undefined }): JSX.Element {
  const { doubt, value, path, name = '', via = 'result' } = origin;
  const subject = path ? t.argument : '{value}';
  const sentence = doubt === 'invented' ? t.invented(subject) : t.untrusted(subject, (name ? t.named : t.source)[via]);
  const recorded: Record<string, string> = { value, path, name };
  const parts = sentence.split(/\{(\w+)\}/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index}>
        <ExactText text={recorded[part] ?? ''} />
      </code>
    ),
  );
  return (
    <p class="request-doubt">
      {parts}{' '}
      {link && (
        <a class="link" {...link}>
          {t.seeSource}
        </a>
      )}
    </p>
  );
}

/** What the origins of the arguments mean for a decision. It is silent only when they are known and raise no doubt. */
export function Doubts({ origins, isOpen }: { origins: LoadedOrigins; isOpen: boolean }): JSX.Element {
  const { data, error, linkTo } = origins;
  const values = data?.values ?? [];
  return (
    <div class="stack request-doubts" aria-live="polite">
      <OriginsFailed load={origins} />
      {!error && !data?.stepId && isOpen && <Notice icon={Hourglass}>{t.awaited}</Notice>}
      {data?.stepId === null && !isOpen && <Notice icon={CircleHelp}>{t.missing}</Notice>}
      {Object.entries(LOOKS).map(([doubt, look]) => {
        const doubted = values.filter((value) => value.doubt === doubt);
        return (
          doubted.length > 0 && (
            <Notice key={doubt} {...look} quiet>
              {doubted.slice(0, SAID_VALUES).map((origin, index) => (
                <Sentence key={index} origin={origin} link={linkTo(origin)} />
              ))}
              {doubted.length > SAID_VALUES && <p class="request-doubt">{t.more(doubted.length - SAID_VALUES)}</p>}
            </Notice>
          )
        );
      })}
      {values.some(({ from }) => from === 'unknown') && <Notice icon={CircleHelp}>{t.unknown}</Notice>}
    </div>
  );
}

export function DoubtBadges({ doubts = [] }: Pick<InboxItem, 'doubts'>): JSX.Element[] {
  return doubts.map((doubt) => (
    <Badge key={doubt} {...LOOKS[doubt]}>
      {t.badge[doubt]}
    </Badge>
  ));
}
