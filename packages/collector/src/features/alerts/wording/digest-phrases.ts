import type { Language } from '../../../model/wording.ts';
import { number } from '../../dashboard/report/text-cells.ts';
import { plural } from './phrases.ts';

const seconds = (ms: number): string =>
  (ms / 1000).toLocaleString('en', ms < 10_000 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });

/** So many checks were tries of so many actions, of which so many had a value. */
interface Tally {
  tries: number;
  actions: number;
  valued: number;
}

const en = {
  title: (name: string | undefined, firstDay: string, lastDay: string): string =>
    `Navlog weekly digest${name ? `: ${name}` : ''}, ${firstDay} to ${lastDay}`,
  open: 'Open the dashboard',
  empty: 'No request was recorded in this week.',
  unchecked: 'No action was checked against a policy.',
  unfair: 'There is no fair comparison with the week before, which was not recorded in full.',
  before: (figure: string): string => ` (week before: ${figure})`,
  and: ', ',
  requests: 'Requests',
  interceptedTurns: 'Requests intercepted',
  completion: 'Completion rate',
  cost: 'Cost',
  unpriced: (calls: number): string => `besides ${plural(calls, 'unpriced call')}`,
  estimated: 'partly estimated',
  atStake: (money: string, { actions, valued }: Tally): string =>
    `${money} at stake in ${valued < actions ? `${number(valued)} of ` : ''}${plural(actions, 'action')}`,
  decisions: 'Decisions',
  rules: 'Leading rules:',
  interceptions: (count: number): string => plural(count, 'interception'),
  times: 'Response time (median / 95th percentile):',
  time: (ms: number): string => `${seconds(ms)} s`,
  notes: 'Worth a look:',
  nearly_always_approved: (rule: string, share: string): string => `${rule} may be too tight: ${share} were approved`,
  often_wrong: (rule: string, share: string): string => `${rule}: ${share} of its blocks were marked wrong`,
  quiet: (rule: string): string => `${rule} has gone quiet`,
  shift: (rule: string | undefined, before: string, after: string): string =>
    `After a change of policy or model, the share of requests that ${rule ? `${rule} fired in` : 'were intercepted'} went from ${before} to ${after}`,
};

const zh: typeof en = {
  title: (name, firstDay, lastDay) => `Navlog 周报${name ? `：${name}` : ''}（${firstDay} 至 ${lastDay}）`,
  open: '打开看板',
  empty: '这一周没有记录到任何请求。',
  unchecked: '没有任何操作经过策略检查。',
  unfair: '前一周的记录不完整，无法公平对比。',
  before: (figure) => `（前一周 ${figure}）`,
  and: '，',
  requests: '请求',
  interceptedTurns: '拦截率（按请求）',
  completion: '完成率',
  cost: '费用',
  unpriced: (calls) => `另有 ${number(calls)} 次调用没有价格`,
  estimated: '部分为估算',
  atStake: (money, { tries, actions, valued }) =>
    [
      actions < tries && `合并重试后为 ${number(actions)} 次操作，`,
      valued < actions && `其中 ${number(valued)} 次`,
      `涉及金额 ${money}`,
    ]
      .filter(Boolean)
      .join(''),
  decisions: '审批结果',
  rules: '主要规则：',
  interceptions: (count) => `拦截 ${number(count)} 次`,
  times: '响应时间（中位数 / 第 95 百分位）：',
  time: (ms) => `${seconds(ms)} 秒`,
  notes: '值得关注：',
  nearly_always_approved: (rule, share) => `“${rule}”可能过严：${share} 获得批准`,
  often_wrong: (rule, share) => `“${rule}”有 ${share} 的阻止被标为误拦`,
  quiet: (rule) => `“${rule}”近期不再触发`,
  shift: (rule, before, after) =>
    `策略或模型变更后，${rule ? `触发“${rule}”` : '被拦截'}的请求占比从 ${before} 变为 ${after}`,
};

export const DIGEST_PHRASES: Record<Language, typeof en> = { en, zh };
