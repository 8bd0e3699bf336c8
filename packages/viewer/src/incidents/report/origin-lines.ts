import { groupOrigins, type OriginGroup } from '@navlog/collector/group-origins';
import { defineStrings } from '../../i18n/define-strings.ts';
import { formatNumber } from '../../i18n/format.ts';
import { t as replay } from '../../replay/strings.ts';
import type { ReportSource, StepPlace } from '../../ui/api-types.ts';
import { sourceAddress } from '../../ui/origin-address.ts';
import { wordOrigin } from '../../ui/origin-words.ts';
import { code, excerpt, link, type UrlOf } from './markdown.ts';

const MAX_SOURCES = 10;
const MAX_VALUES = 10;
const SHOWN_CHARS = 80;

const t = defineStrings({
  en: {
    line: (origin: string, turn: string, values: string[]) => `${origin}${turn && ` (${turn})`}: ${values.join(', ')}`,
    more: (count: number) => `and ${formatNumber(count)} more`,
  },
  zh: {
    line: (origin, turn, values) => `${origin}${turn && `（${turn}）`}：${values.join('、')}`,
    more: (count) => `另有 ${formatNumber(count)} 个`,
  },
});

const shown = (text: string): string => code(excerpt(text, SHOWN_CHARS));

function firstOf<Item>(items: Item[], most: number, write: (item: Item) => string): string[] {
  return [...items.slice(0, most).map(write), ...(items.length > most ? [t.more(items.length - most)] : [])];
}

/** The origins of a session's calls, in Markdown. */
export class OriginLines {
  readonly #turns: Map<string, { number: number; calls: Map<string, OriginGroup[]> }>;
  readonly #urlOf: UrlOf;

  constructor({ turns, origins }: ReportSource, urlOf: UrlOf) {
    this.#turns = new Map(
      turns.map(({ traceId }, index) => [traceId, { number: index + 1, calls: groupOrigins(origins[traceId]) }]),
    );
    this.#urlOf = urlOf;
  }

  holdsUntrusted(call: StepPlace): boolean {
    return this.#groupsOf(call).some(([{ untrusted }]) => untrusted);
  }

  /** The items of a list: one for each source, with untrusted and missing ones first. */
  of(call: StepPlace): string[] {
    return firstOf(this.#groupsOf(call), MAX_SOURCES, (group) => this.#line(group, call)).map((line) => `- ${line}`);
  }

  #groupsOf({ traceId, stepId }: StepPlace): OriginGroup[] {
    return this.#turns.get(traceId)?.calls.get(stepId) ?? [];
  }

  #line(group: OriginGroup, call: StepPlace): string {
    const [origin] = group;
    const { label, warning } = wordOrigin(origin);
    const [before, name, after] = label;
    const source = this.#turns.get(origin.traceId ?? '');
    const at = sourceAddress(origin, call);
    return t.line(
      `${warning ? `**${warning}** · ` : ''}${before}${shown(name)}${after}`,
      source && at ? link(replay.turn(source.number), this.#urlOf(at)) : '',
      firstOf(group, MAX_VALUES, ({ path, value }) => [path, value].filter(Boolean).map(shown).join(' = ')),
    );
  }
}
