import { FileError, type Policy } from '@navlog/sdk/policy';
import type { Host } from '../../../host/host.ts';
import { MARKER_PATTERN } from '../../../model/marker.ts';
import { PHRASES, reasonIn } from '../../../model/reasons.ts';
import { translator } from '../../../model/translator.ts';
import { UserError } from '../../../model/user-error.ts';
import { type Language, say } from '../../../model/wording.ts';
import { type PolicyCase, parseCases } from '../../backtest/cases/case-file.ts';
import { checkCase } from '../../backtest/cases/check-case.ts';
import { parseOnce } from '../../backtest/parse-once.ts';
import { prepareVersion } from '../../backtest/versions/prepare-version.ts';
import { withinTime } from '../../backtest/within-time.ts';
import { wordMistake } from '../../backtest/wording/word-mistake.ts';
import type { CheckResult } from './api.ts';
import { asStored } from './as-stored.ts';

const MAX_FAILURES = 100;
const SLOW_CASES = say('The cases take too long to run.', '运行这些用例用时过长。');

export interface Candidate {
  source: string;
  /** Blank for none. */
  cases: string;
  language: Language;
  /** It is to be enforced or put on trial. */
  isPublished?: boolean;
}

export interface Vetted extends CheckResult {
  /** The text that guards get, and its redacted form. */
  exact: string;
  shown: string;
}

const inChinese = translator(
  {
    'expected <1>, got <2> by <3>: <4>': '应为 {1}，实际为 <2>（规则 <3>）：<4>',
    'expected <1>. <2>. Give the result of "<3>" under functions':
      '应为 {1}，但无法判定。请在 functions 下给出“<3>”的结果',
    'expected <1>. <2>. Replace the marker with a made-up value': '应为 {1}，但无法判定。请把脱敏标记换成虚构的值',
    'used names "<1>", and the policy has no such limit': 'used 中写了“<1>”，而策略中没有这个限额',
    'its history has a result of "<1>", and the policy does not list that tool':
      '历史中有“<1>”的结果，而策略没有列出这个工具',
    "entry <1> of its history is later than the case's own time": '历史的第 <1> 项晚于用例本身的时间',
  },
  { '<1> by <2>': '<1>（规则 <2>）', ...PHRASES },
);

function failureIn(language: Language, failure: string): string {
  if (language === 'en') return failure;
  const reason = /^expected .*?, got .*?: (.*)$/s.exec(failure)?.[1];
  const translated = inChinese(failure) ?? failure;
  return reason ? translated.replace(reason, () => reasonIn(language, reason)) : translated;
}

/** A text that was copied from a redacted one would load, and its rule would never match. */
function refuseMarkers({ data, source }: Policy): void {
  const [marker] = JSON.stringify(data).match(MARKER_PATTERN) ?? [];
  if (!marker) return;
  const line = source.split('\n').findIndex((text) => text.includes(marker)) + 1;
  throw new UserError(
    say(
      `policy:${line}: ${marker} stands for a value that was redacted, and would match nothing. Write the real value.`,
      `policy:${line}: ${marker} 是脱敏标记，不会匹配任何内容。请写上真实的值。`,
    ),
  );
}

function readCases(source: string): PolicyCase[] {
  try {
    return source.trim() ? parseCases(source, 'cases') : [];
  } catch (error) {
    throw error instanceof FileError ? new UserError(wordMistake(error)) : error;
  }
}

/** Reads a policy and runs cases against it. Throws `UserError` for a mistake in either. */
export function vetPolicy(host: Host, { source, cases, language, isPublished }: Candidate): Vetted {
  const policy = parseOnce(asStored(source));
  if (isPublished) refuseMarkers(policy);
  const results = withinTime(20_000, SLOW_CASES, () =>
    readCases(cases).map((given) => ({ name: given.name ?? null, why: checkCase(policy, given, Date.now()) })),
  );
  const failures = results.flatMap(({ name, why }, index) =>
    why === undefined ? [] : { number: index + 1, name, why: failureIn(language, why) },
  );
  return {
    version: policy.version,
    functions: policy.functions,
    cases: results.length,
    failures: failures.slice(0, MAX_FAILURES),
    failed: failures.length,
    exact: policy.source,
    shown: isPublished ? prepareVersion(host, policy.source).source : '',
  };
}
