import { expect, test } from 'vitest';
import { inChinese } from './in-chinese.ts';

test.each([
  [
    '2 rejected, because the trace names agent "hr" and environment "test", and the token is limited to agents "a", "b" in environment "prod"',
    '2 条被拒绝，原因：该追踪属于环境 "test" 中的智能体 "hr"，而该令牌仅限于环境 "prod" 中的智能体 "a", "b"',
  ],
  ['not an OTLP traces request in json: invalid JSON', '不是 JSON 格式的 OTLP 追踪请求：JSON 有误'],
  [
    'a trace id must be 16 bytes (32 hex digits), not all zero',
    '追踪 ID 必须是 16 字节（32 位十六进制数），且不能全为零',
  ],
])('%s leaves no English word that has a Chinese one', (english, chinese) => expect(inChinese(english)).toBe(chinese));
