import { BellOff, CircleCheck, Flag, type LucideIcon, TrendingDown, TrendingUp, UserCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { formatNumber as n } from '../i18n/format.ts';
import type { Insight } from '../ui/api-types.ts';
import { Card } from '../ui/layout.tsx';
import type { Look } from '../ui/looks.ts';
import { formatShare, type Report, useReport } from './report.ts';
import { t } from './strings.ts';
import { useFolded } from './use-folded.tsx';

const s = defineStrings({
  en: {
    title: 'Worth a look',
    hint: 'Pointed out only when there are enough cases to tell.',
    unfair: 'There is no fair comparison with the period before, so only this one is looked at.',
    none: 'Nothing stands out in this period.',
    noneMet: 'Nothing stands out under these filters.',
    noneHint: 'A longer period gives more evidence.',
    flag: { nearly_always_approved: 'Too tight?', often_wrong: 'Often wrong', quiet: 'Gone quiet', shift: 'Shifted' },
    approved: (rule: string) => `“${rule}” is nearly always approved`,
    approvedWhy: (part: number, whole: number) =>
      `People approved ${n(part)} of ${n(whole)}. It may be tighter than it needs to be.`,
    wrong: (rule: string) => `“${rule}” often blocks what it should not`,
    wrongWhy: (part: number, whole: number) => `Reviewers marked ${n(part)} of its ${n(whole)} blocks as wrong.`,
    quiet: (rule: string) => `“${rule}” has gone quiet`,
    quietWhy: (day: string, expected: number) =>
      `It last fired on ${day}. At its earlier rate it would have fired about ${n(expected)} more times.`,
    ruleShift: (rule: string, rose: boolean) => `“${rule}” fires ${rose ? 'more' : 'less'} often since a change`,
    allShift: (rose: boolean) => `${rose ? 'More' : 'Fewer'} requests are intercepted since a change`,
    shiftWhy: (changes: string[], day: string, before: string, after: string, isRule: boolean) =>
      `${changes.join(' and ')} arrived on ${day}. ${isRule ? `The rule fired in ${before} of requests` : `${before} of requests were intercepted`} before that, and ${isRule ? 'in ' : ''}${after} after.`,
  },
  zh: {
    title: '值得关注',
    hint: '只有样本足够时才会提示。',
    unfair: '无法与上期公平对比，因此只考察本期。',
    noneMet: '当前筛选下没有需要特别关注的情况。',
    none: '这段时间没有需要特别关注的情况。',
    noneHint: '时间范围越长，依据越充分。',
    flag: { nearly_always_approved: '过严？', often_wrong: '常误拦', quiet: '不再触发', shift: '有变化' },
    approved: (rule) => `“${rule}”几乎总被批准`,
    approvedWhy: (part, whole) => `${n(whole)} 次转人工中批准了 ${n(part)} 次，这条规则可能过严。`,
    wrong: (rule) => `“${rule}”经常误拦`,
    wrongWhy: (part, whole) => `${n(whole)} 次阻止中有 ${n(part)} 次被标记为误拦。`,
    quiet: (rule) => `“${rule}”不再触发`,
    quietWhy: (day, expected) => `最近一次触发在 ${day}。按此前的频率，本应再触发约 ${n(expected)} 次。`,
    ruleShift: (rule, rose) => `变更之后，“${rule}”触发${rose ? '增多' : '减少'}`,
    allShift: (rose) => `变更之后，被拦截的请求${rose ? '增多' : '减少'}`,
    shiftWhy: (changes, day, before, after, isRule) =>
      `${changes.join('、')} 于 ${day}上线后，${isRule ? '触发这条规则' : '被拦截'}的请求占比从 ${before} 变为 ${after}。`,
  },
});

export interface Worded extends Look {
  /** For a badge beside the rule. */
  flag: string;
  title: string;
  why: string;
}

export function wordInsight(insight: Insight, report: Report): Worded {
  const rule = report.nameOf('rule', insight.rule);
  const worded = (tone: Look['tone'], icon: LucideIcon, title: string, why: string): Worded => ({
    tone,
    icon,
    title,
    why,
    flag: s.flag[insight.kind],
  });
  switch (insight.kind) {
    case 'nearly_always_approved':
      return worded(
        'escalate',
        UserCheck,
        s.approved(rule),
        s.approvedWhy(insight.approved.part, insight.approved.whole),
      );
    case 'often_wrong':
      return worded('deny', Flag, s.wrong(rule), s.wrongWhy(insight.wrong.part, insight.wrong.whole));
    case 'quiet':
      return worded('neutral', BellOff, s.quiet(rule), s.quietWhy(report.day(insight.lastFiredAt), insight.expected));
    case 'shift': {
      const { before, after, changes } = insight;
      const rose = after.part / after.whole > before.part / before.whole;
      const names = changes.map(({ kind, value }) => t.changed[kind](value));
      const why = s.shiftWhy(
        names,
        report.day(changes[0]?.at ?? report.data.current.from),
        formatShare(before),
        formatShare(after),
        insight.rule !== null,
      );
      return worded(
        'accent',
        rose ? TrendingUp : TrendingDown,
        insight.rule === null ? s.allShift(rose) : s.ruleShift(rule, rose),
        why,
      );
    }
  }
}

export function Insights(): JSX.Element {
  const report = useReport();
  const [insights, toggle] = useFolded(report.data.insights, 5);
  return (
    <Card title={s.title} description={report.data.comparison.isFair ? s.hint : s.unfair}>
      {insights.length === 0 && (
        <p class="dash-none">
          <CircleCheck />
          {report.isFiltered ? s.noneMet : s.none}
          <span class="small">{s.noneHint}</span>
        </p>
      )}
      <ul class="dash-insights">
        {insights.map((insight) => {
          const { tone, icon: Icon, title, why } = wordInsight(insight, report);
          return (
            <li key={title + why} data-tone={tone}>
              <span class="dash-insight-icon">
                <Icon />
              </span>
              <div class="grow">
                <button
                  type="button"
                  class="dash-name"
                  onClick={() =>
                    report.toggle(insight.rule === null ? { outcome: 'intercepted' } : { rule: insight.rule })
                  }
                >
                  {title}
                </button>
                <p class="muted">{why}</p>
              </div>
            </li>
          );
        })}
      </ul>
      {toggle}
    </Card>
  );
}
