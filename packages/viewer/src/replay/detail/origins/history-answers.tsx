import './origins.css';
import type { ComponentChildren, JSX } from 'preact';
import { formatNumber } from '../../../i18n/format.ts';
import { Badge } from '../../../ui/badge.tsx';
import { ExactText } from '../../../ui/exact-text.tsx';
import { OriginBadge, UntrustedBadge } from '../../../ui/origin-badge.tsx';
import { wordPhrase } from '../../../ui/reasons.ts';
import { Notice } from '../../../ui/states.tsx';
import { TraceText } from '../../../ui/trace-text.tsx';
import { type HistoryAnswer, readAnswers } from '../../model/read-answers.ts';
import { Paged, Section } from '../parts.tsx';
import { t } from './strings.ts';

function drawResult({ call, result }: HistoryAnswer, hasGap: boolean): ComponentChildren {
  if (result === null) return <Badge outline>{t.notKnown}</Badge>;
  if (result === true && call.startsWith('untrusted(')) return <UntrustedBadge text={t.yes} />;
  if (typeof result === 'boolean') return <Badge>{result ? t.yes : t.no}</Badge>;
  if (typeof result === 'number') return <Badge>{hasGap ? t.atLeast(result) : formatNumber(result)}</Badge>;
  return [result].flat().map((from, index) => [index > 0 && t.or, <OriginBadge key={from} origin={{ from }} />]);
}

/** What `origin()`, `untrusted()` and `calls` gave when the call was judged. */
export function HistoryAnswers({ context }: { context: string | null }): JSX.Element | null {
  const { answers, gap } = readAnswers(context);
  if (answers.length === 0) return null;
  return (
    <Section title={t.asked}>
      <Paged items={answers} size={12}>
        {(answer) => (
          <p class="answer-row">
            <code>
              <ExactText text={answer.call.replace(/\s*\n\s*/g, ' ')} />
            </code>
            <span class="row">{drawResult(answer, gap !== undefined)}</span>
          </p>
        )}
      </Paged>
      {gap !== undefined && (
        <Notice tone="escalate">
          <TraceText text={t.gap(wordPhrase(gap))} />
        </Notice>
      )}
    </Section>
  );
}
