import type { FileError } from '@navlog/sdk/config';
import type { ErrorCode, YAMLError } from 'yaml';
import type { z } from 'zod';
import { issueInChinese } from '../../../host/issue-in-chinese.ts';
import { say, type Wording } from '../../../model/wording.ts';
import { inChinese } from './in-chinese.ts';

const YAML_FAULTS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: '双引号中有无效的转义。要保留反斜杠，请改用单引号',
  BAD_INDENT: '缩进不对，或括号没有闭合',
  BAD_SCALAR_START: '文本以特殊字符开头，请给它加上引号',
  BLOCK_AS_IMPLICIT_KEY: '缩进不对，或值中含有冒号。含冒号的文本要加引号',
  BLOCK_IN_FLOW: '方括号或花括号中缺少逗号，或括号没有闭合',
  DUPLICATE_KEY: '这个键重复了',
  MISSING_CHAR: '缺少引号、括号、冒号、逗号或空格，或各项没有对齐',
  MULTILINE_IMPLICIT_KEY: '键后面缺少半角冒号和空格，或缩进不对',
  MULTIPLE_DOCS: '只能有一份文档，请删去中间的 ---',
  RESOURCE_EXHAUSTION: '嵌套太深',
  TAB_AS_INDENT: '不能用制表符缩进，请改用空格',
  TAG_RESOLVE_FAILED: '以 ! 开头的文本要加引号',
  UNEXPECTED_TOKEN: '这里有多余的内容，请检查引号、括号和缩进',
};

function problemInChinese({ problem, cause }: FileError): string {
  if (cause instanceof Error) return `YAML 格式有误：${YAML_FAULTS[(cause as YAMLError).code] ?? '无法解析这里的写法'}`;
  const issue = cause as z.core.$ZodIssue | undefined;
  return inChinese(problem) ?? (issue && issueInChinese(issue)) ?? `写法有误：${problem}`;
}

/** A mistake in a policy, in both languages. Each begins like `policy:12: `, by which an editor finds the line. */
export function wordMistake(error: FileError): Wording {
  const { file, line, column, key, message } = error;
  const chinese = (key && `${key}：`) + problemInChinese(error);
  if (line === null) return say(message, `${file}: ${chinese}`);
  return say(
    `${message} (line ${line}, column ${column})`,
    `${file}:${line}: ${chinese}（第 ${line} 行第 ${column} 列）`,
  );
}
