import './replay.css';
import type { ComponentChildren, JSX } from 'preact';
import { formatDateTime, formatExact, pageZone } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { StatusBadge } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { displayName } from '../ui/display-names.ts';
import { IDENTITY_KEYS, tagsOf } from '../ui/identity.ts';
import { useDocumentTitle } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { t as shared } from '../ui/strings.ts';
import { TagList } from '../ui/tag-list.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { OFFLINE, pageUrl, zoneInAddress } from '../ui/urls.ts';
import type { Chapter } from './model/recording.ts';
import { StepOriginsProvider } from './origins/step-origins.tsx';
import { Panes } from './panes.tsx';
import { ReplayContext, type ReplayServices, useReplay } from './replay-context.ts';
import { type Shortcut, Shortcuts } from './shortcuts.tsx';
import { t } from './strings.ts';
import { Timeline } from './timeline/timeline.tsx';
import { Transport } from './transport.tsx';
import { useAddress } from './use-address.ts';

interface ReplayProps {
  sessionId: string;
  /** Keep it the same object from one render to the next. */
  services: ReplayServices;
  /** Before the heading, after it, and under it. */
  back?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
  shortcuts?: Shortcut[];
  /** More turns are on their way. */
  isLoading?: boolean;
}

/** The whole replay. It knows no server, so the viewer and an exported file both draw it. */
export function Replay(props: ReplayProps): JSX.Element {
  const { sessionId, services, back, actions, shortcuts = [], isLoading, children } = props;
  const isAwaited = useAddress(services.player, services.address);
  return (
    <ReplayContext value={services}>
      <div class="replay">
        <div class="replay-heading">
          {back}
          <Summary sessionId={sessionId} />
          <div class="row replay-actions">
            {actions}
            <Shortcuts extra={shortcuts} />
          </div>
        </div>
        {children}
        {isAwaited && <Notice>{isLoading ? t.stepLoading : t.stepAbsent}</Notice>}
        <StepOriginsProvider isLoading={isLoading}>
          <section class="card replay-deck" aria-label={t.playback}>
            <Transport />
            <Timeline />
          </section>
          <Panes />
        </StepOriginsProvider>
      </div>
    </ReplayContext>
  );
}

function Summary({ sessionId }: { sessionId: string }): JSX.Element {
  const { chapters } = useReplay().player.recording.value;
  const { startedAt } = (chapters[0] as Chapter).turn;
  const { status } = (chapters.at(-1) as Chapter).turn;
  const firstOf = (field: 'input' | (typeof IDENTITY_KEYS)[number]): string | null =>
    chapters.find(({ turn }) => turn[field])?.turn[field] ?? null;
  const title = firstOf('input')?.slice(0, 300) ?? t.session;
  useDocumentTitle(title.slice(0, 60));
  return (
    <div class="replay-summary">
      <div class="replay-title">
        <h1 class="truncate">
          <TraceText text={title} inert />
        </h1>
        {status !== 'completed' && <StatusBadge status={status} />}
      </div>
      <p class="dotted muted small">
        <time dateTime={startedAt} title={formatExact(startedAt)}>
          {formatDateTime(startedAt)}
        </time>
        {pageZone.value && <span>{shared.inZone(pageZone.value)}</span>}
        <span>{t.turns(chapters.length)}</span>
        {IDENTITY_KEYS.map((field) => {
          const value = firstOf(field);
          return (
            value && (
              <span key={field} class="truncate" title={words.field[field]}>
                {field === 'user' && !OFFLINE ? (
                  <a
                    class="link"
                    href={pageUrl('sessions', { user: value, tz: zoneInAddress() })}
                    title={t.userSessions}
                  >
                    <TraceText text={value} inert />
                  </a>
                ) : (
                  <TraceText text={displayName(field, value) ?? value} />
                )}
              </span>
            )
          );
        })}
        <span class="replay-id">
          <code class="truncate">
            <TraceText text={sessionId} />
          </code>
          <CopyButton text={sessionId} label={t.copyId} />
        </span>
      </p>
      <TagList tags={tagsOf(chapters.map(({ turn }) => turn))} />
    </div>
  );
}
