import { translator } from '../../../model/translator.ts';
import { inChinese } from '../../backtest/wording/in-chinese.ts';
import type { RunningAgents } from './api.ts';

/** What only a running guard can find. */
const ofGuard = translator({
  '<1>Unknown function "<2>". Pass it to init in functions':
    '<1>该进程没有函数“<2>”。请通过 init 的 functions 传入；网关不能调用应用函数',
  "The policy's copy could not be saved (<1>), <2>":
    '无法保存策略副本（<1>），收集器中断期间重启将拒绝所有调用。请把 NAVLOG_POLICY_CACHE 设为一个持久的目录',
});

/** A mistake in a policy follows its version, line and key. */
function problemInChinese(problem: string): string {
  const [, where = '', what = ''] = /^(.*?: (?:\S+: )?)(.*)$/s.exec(problem) ?? [];
  const mistake = inChinese(what);
  return ofGuard(problem) ?? (mistake ? where + mistake : problem);
}

export function agentsInChinese({ agents, ...rest }: RunningAgents): RunningAgents {
  const translated = agents.map((agent) => ({
    ...agent,
    followers: agent.followers.map((group) => ({
      ...group,
      problem: group.problem && problemInChinese(group.problem),
    })),
  }));
  return { ...rest, agents: translated };
}
