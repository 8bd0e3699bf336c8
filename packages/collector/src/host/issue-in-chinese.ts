import type { z } from 'zod';

const TYPES: Record<string, string> = {
  string: '文本',
  number: '数字',
  int: '整数',
  boolean: ' true 或 false',
  array: '列表',
  object: '“键: 值”形式的映射',
  record: '“键: 值”形式的映射',
};

const UNITS: Record<string, string> = { string: ' 个字符', array: ' 项' };

/** For a schema's stock messages, which zod's own Chinese words in a programmer's terms. */
export function issueInChinese(issue: z.core.$ZodIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return `应为${TYPES[issue.expected] ?? ` ${issue.expected}`}`;
    case 'invalid_value':
      return `只能是 ${issue.values.join('、')} 之一`;
    case 'too_small':
      if (issue.origin in UNITS && issue.minimum === 1) return '不能为空';
      return `${issue.inclusive ? '不能少于' : '必须大于'} ${issue.minimum}${UNITS[issue.origin] ?? ''}`;
    case 'too_big':
      return `${issue.inclusive ? '不能超过' : '必须小于'} ${issue.maximum}${UNITS[issue.origin] ?? ''}`;
    default:
      return undefined;
  }
}
