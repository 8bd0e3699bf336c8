import { say } from '../../model/wording.ts';

/** Plain names for the rules and categories that the guard itself records. */
export const BUILT_IN_NAMES = {
  rule: {
    'risk-read': say('Default for reading', '读取操作的默认规则'),
    'risk-write': say('Default for making changes', '写入操作的默认规则'),
    'risk-exec': say('Default for running code', '执行代码的默认规则'),
    'no-match': say('No rule applied', '没有适用的规则'),
    'unknown-tool': say('Unknown tool', '未登记的工具'),
    'unknown-role': say('Unknown role', '未登记的角色'),
    'role-denied': say('Tool barred for the role', '角色禁用的工具'),
    'role-not-allowed': say('Tool outside the role', '超出角色范围的工具'),
    'grant-expired': say('Temporary permission expired', '临时授权已过期'),
    'data-level': say('Data above the role’s level', '数据级别超出角色权限'),
    'arguments-changed': say('Arguments changed during the check', '参数在检查期间被改动'),
    'shadow-mode': say('Shadow mode', '影子模式'),
    paused: say('Paused', '已暂停'),
    'no-policy': say('No policy yet', '尚未取得策略'),
    'budget-turn-tokens': say('Token limit of a request', '单次请求的 Token 上限'),
    'budget-turn-model-calls': say('Model call limit of a request', '单次请求的模型调用上限'),
    'budget-turn-tool-calls': say('Tool call limit of a request', '单次请求的工具调用上限'),
    'budget-turn-cost': say('Cost limit of a request', '单次请求的费用上限'),
    'budget-turn-time': say('Time limit of a request', '单次请求的时间上限'),
    'budget-turn-consecutive-failures': say('Too many failures in a row', '连续失败次数过多'),
    'budget-session-cost': say('Cost limit of a session', '单个会话的费用上限'),
    'budget-day-cost': say('Cost limit of a day', '每日费用上限'),
    'budget-tool-timeout': say('Tool took too long', '工具超时'),
  },
  category: {
    permission: say('Permissions', '权限'),
    budget: say('Budgets', '预算'),
    approval: say('Approvals', '审批'),
    pause: say('Pauses', '暂停'),
    'policy-error': say('Policy errors', '策略错误'),
  },
};
