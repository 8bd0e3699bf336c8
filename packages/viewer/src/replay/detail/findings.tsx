import type { JSX } from 'preact';
import { language } from '../../i18n/language.ts';
import { words } from '../../i18n/words.ts';
import type { Finding } from '../../ui/api-types.ts';
import { explainFinding } from '../../ui/explain-finding.ts';
import { FindingSource } from '../../ui/finding-source.tsx';
import { FINDING_LOOK } from '../../ui/looks.ts';
import { Empty } from '../../ui/states.tsx';
import { TraceText } from '../../ui/trace-text.tsx';
import { type Chapter, type Frame, leadOf } from '../model/recording.ts';
import { useFollow } from '../origins/use-follow.ts';
import { useReplay } from '../replay-context.ts';
import { StepLink } from '../step-label.tsx';
import { t as replay } from '../strings.ts';
import { Conflicts } from './conflicts.tsx';
import { Paged } from './parts.tsx';
import { t } from './strings.ts';

interface FindingCardProps {
  finding: Finding;
  chapter: Chapter;
  onFollow?: () => void;
}

export function FindingCard({ finding, chapter, onFollow }: FindingCardProps): JSX.Element {
  const { frames } = useReplay().player.recording.value;
  const { what, next } = explainFinding(finding, language.value);
  const indexes = new Set([
    leadOf(finding, chapter),
    ...finding.stepIds.flatMap((id) => chapter.byStepId.get(id)?.index ?? []),
  ]);
  const linkTo = useFollow({ isFromElsewhere: true });
  return (
    <section class="finding" data-tone={FINDING_LOOK.tone}>
      <div class="row">
        <FINDING_LOOK.icon class="toned" />
        <h3 class="toned grow">{words.finding[finding.kind]}</h3>
        <span class="muted small">{replay.turn(chapter.number)}</span>
      </div>
      <p>
        <TraceText text={what} />
      </p>
      <FindingSource finding={finding} traceId={chapter.turn.traceId} linkTo={linkTo} />
      {finding.kind === 'conflicting_record' && <Conflicts turn={chapter.turn} stepId={finding.stepIds[0] ?? null} />}
      <p class="finding-next">
        <strong>{t.checkNext}</strong> {next}
      </p>
      <div class="row">
        <Paged items={[...indexes].sort((a, b) => a - b)} size={4}>
          {(index) => <StepLink key={index} frame={frames[index] as Frame} onFollow={onFollow} />}
        </Paged>
      </div>
    </section>
  );
}

export function FindingList({ onFollow }: { onFollow: () => void }): JSX.Element {
  const { chapters } = useReplay().player.recording.value;
  const all = chapters.flatMap((chapter) => chapter.turn.findings.map((finding) => ({ finding, chapter })));
  if (all.length === 0)
    return (
      <Empty title={t.noFindings} icon={FINDING_LOOK.icon}>
        <p>{t.noFindingsHint}</p>
      </Empty>
    );
  return (
    <div class="detail">
      <h2 class="visually-hidden">{replay.tab.findings}</h2>
      <Paged items={all} size={20}>
        {(found) => <FindingCard {...found} onFollow={onFollow} />}
      </Paged>
    </div>
  );
}
