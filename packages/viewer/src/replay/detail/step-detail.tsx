import './step-detail.css';
import { Link } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDuration, formatExact, formatTime } from '../../i18n/format.ts';
import type { Turn } from '../../ui/api-types.ts';
import { Badge, StatusBadge } from '../../ui/badge.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { STATUS_LOOKS, STEP_LOOKS } from '../../ui/looks.ts';
import { Failed, Notice } from '../../ui/states.tsx';
import { LongText, TraceText } from '../../ui/trace-text.tsx';
import { OFFLINE, replayUrl } from '../../ui/urls.ts';
import { describeStep, kindOf } from '../describe-step.ts';
import type { Frame } from '../model/recording.ts';
import { useReplay } from '../replay-context.ts';
import { StepIcon } from '../step-label.tsx';
import { t as replay } from '../strings.ts';
import { useTurnPart } from '../use-turn-part.ts';
import { CountedIn } from './counted-in.tsx';
import { FindingCard } from './findings.tsx';
import { Arrival } from './origins/arrival.tsx';
import { useReveal } from './origins/use-reveal.ts';
import { StepBody } from './step-body.tsx';
import { t } from './strings.ts';

/** All that was recorded about the step at the playhead. */
export function StepDetail(): JSX.Element {
  const { player, source, stepExtras } = useReplay();
  const frame = player.frame.value;
  const { chapter, findings } = frame;
  const whole = useTurnPart(frame.step.preview ? chapter.turn : undefined, source.wholeTurn);
  const step = whole.data?.steps.find(({ id }) => id === frame.step.id) ?? frame.step;
  const key = `${chapter.turn.traceId} ${step.id}`;
  const pane = useReveal(key);

  return (
    <article key={key} ref={pane} class="detail-scroller">
      <div class="detail">
        <Heading frame={frame} />
        <div class="row detail-extras">{stepExtras(frame)}</div>
        <TurnNotices turn={chapter.turn} />
        {findings.map((finding, index) => (
          <FindingCard key={index} finding={finding} chapter={chapter} />
        ))}
        {'unchecked' in step && step.unchecked && (
          <Notice tone="escalate" quiet>
            {t.unchecked} <LongText text={step.unchecked} foldAt={300} />
          </Notice>
        )}
        <Failed load={whole} what={t.preview} />
        <Arrival />
        <StepBody frame={frame} step={step} />
      </div>
    </article>
  );
}

function Heading({ frame: { step, chapter, index } }: { frame: Frame }): JSX.Element {
  const total = useReplay().player.recording.value.frames.length;
  const { title, subject } = describeStep(step);
  const kind = kindOf(step);
  const link = (): string =>
    location.origin + replayUrl(chapter.turn.sessionId, { turn: chapter.turn.traceId, step: step.id });
  return (
    <header class="detail-heading">
      <StepIcon step={step} />
      <div class="grow">
        <div class="row">
          <h2>
            <TraceText text={title} />
            {(step.kind === 'verdict' || (step.kind === 'other' && step.type === 'pause')) && subject && (
              <span class="muted">
                {' '}
                <TraceText text={subject} />
              </span>
            )}
          </h2>
          {step.running && <StatusBadge status="running" />}
          {step.inferred && (
            <Badge outline title={t.inferredHint}>
              {t.inferred}
            </Badge>
          )}
          {step.kind === 'tool' && step.providerRun && <Badge outline>{t.providerRun}</Badge>}
          {'countedElsewhere' in step && <Badge outline>{t.countedElsewhere}</Badge>}
          {step.subAgent && <Badge {...STEP_LOOKS.agent}>{t.subAgent(step.subAgent.name)}</Badge>}
        </div>
        <p class="dotted muted small">
          {kind !== title && <span>{kind}</span>}
          <span>{replay.position(index + 1, total)}</span>
          <time dateTime={step.startedAt} title={formatExact(step.startedAt)}>
            {formatTime(step.startedAt)}
          </time>
          {step.durationMs >= 1 && <span>{formatDuration(step.durationMs)}</span>}
          {step.node && (
            <span>
              {t.node} <TraceText text={step.node} />
            </span>
          )}
        </p>
      </div>
      {!OFFLINE && <CopyButton icon={Link} label={t.copyLink} text={link()} />}
    </header>
  );
}

function TurnNotices({ turn: { status, error, warnings, countedIn } }: { turn: Turn }): JSX.Element {
  return (
    <>
      {countedIn && <CountedIn traceId={countedIn} />}
      {status !== 'completed' && !warnings.includes('set_aside') && (
        <Notice {...STATUS_LOOKS[status]} quiet>
          {t.status[status]} {error && <LongText text={error} foldAt={300} />}
        </Notice>
      )}
      {warnings
        .filter((warning) => warning !== 'missing_spans' || status === 'completed' || status === 'failed')
        .map((warning) => (
          <Notice key={warning}>{t.warning[warning]}</Notice>
        ))}
    </>
  );
}
