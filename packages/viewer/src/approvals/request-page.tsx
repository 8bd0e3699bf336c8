import './approvals.css';
import { ArrowLeft, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { PageProps } from '../shell/declarations.ts';
import { api } from '../ui/api.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { RiskBadge } from '../ui/badge.tsx';
import { LinkButton } from '../ui/button.tsx';
import { JsonTree } from '../ui/json-tree.tsx';
import { Card, Facts, Page } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { LongText, TraceText } from '../ui/trace-text.tsx';
import { pageUrl, replayUrl } from '../ui/urls.ts';
import { Decision } from './decision.tsx';
import { EarlierWords } from './earlier-words.tsx';
import { Polled } from './polled.tsx';
import { RequestRows, Standing } from './request-rows.tsx';
import { t } from './strings.ts';
import { usePolled } from './use-polled.ts';

const HAS_MARKER = /\[[a-z][a-z0-9_]*:[a-z0-9]{10}\]/;
const HAS_GAP = /\[withheld\]|\[cut: \d+ bytes\]/;

/** What is approved must be what is seen, so characters that hide or that reorder others are spelled out. */
const revealed = (text: string): string =>
  text.replace(/\p{Cf}/gu, (hidden) => `‹U+${hidden.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`);

export function RequestPage({ params }: PageProps): JSX.Element {
  const request = usePolled(api.approvals[':id'].$get, { param: { id: params.id ?? '' } });
  const isReview = request.data?.kind === 'review';
  return (
    <div class="approvals">
      <Page
        title={isReview ? t.reviewTitle : t.requestTitle}
        description={isReview && t.reviewHint}
        actions={
          <LinkButton variant="ghost" icon={ArrowLeft} href={pageUrl('approvals', { view: isReview ? 'reviews' : '' })}>
            {t.title}
          </LinkButton>
        }
      >
        <Polled load={request}>
          {(detail) => (
            <div class="request">
              <Call detail={detail} />
              <Decision detail={detail} onChange={request.reload} />
              <Background detail={detail} />
            </div>
          )}
        </Polled>
      </Page>
    </div>
  );
}

function Call({ detail }: { detail: InboxDetail }): JSX.Element {
  const { kind, status, input, tool, risk, rule, reason } = detail;
  const args = detail.arguments ?? '';
  const asks = status === 'pending' ? t.wantsToRun : t.askedToRun;
  return (
    <Card>
      <div class="request-call">
        <section>
          <h2>{t.userSaid}</h2>
          <blockquote data-tone="input">
            {input ? <LongText text={input} foldAt={600} /> : <span class="muted">{t.notRecorded}</span>}
          </blockquote>
        </section>
        <section>
          <h2>{kind === 'review' ? t.wasAllowed : asks}</h2>
          <div class="row">
            <strong class="request-tool">{revealed(tool)}</strong>
            {risk && <RiskBadge risk={risk} />}
            <Standing item={detail} />
          </div>
          {args ? <JsonTree text={revealed(args)} /> : <p class="muted">{t.notRecorded}</p>}
          {HAS_MARKER.test(args) && <p class="muted small">{t.hasMarkers}</p>}
          {HAS_GAP.test(args) && <Notice tone="escalate">{t.withheld}</Notice>}
        </section>
        <section>
          <h2>{words.field.rule}</h2>
          <p>
            <strong class="mono">{rule}</strong>
          </p>
          <LongText text={reason} foldAt={300} />
        </section>
      </div>
    </Card>
  );
}

function Background({ detail }: { detail: InboxDetail }): JSX.Element {
  const { user, expiresAt, related } = detail;
  const relatedTitle = user ? t.related : t.relatedInSession;
  return (
    <div class="stack">
      <EarlierWords {...detail} />
      <Card
        title={t.background}
        actions={
          <LinkButton small icon={Play} href={replayUrl(detail.sessionId, { turn: detail.traceId })}>
            {t.openReplay}
          </LinkButton>
        }
      >
        <Facts
          items={[
            [words.field.user, user && <TraceText text={user} />],
            [words.field.agent, detail.agent],
            [words.field.environment, detail.environment],
            [words.field.category, detail.category],
            [words.field.policyVersion, detail.policyVersion],
            [t.asked, formatDateTime(detail.requestedAt)],
            [t.expires, detail.status === 'pending' && expiresAt && formatDateTime(expiresAt)],
          ]}
        />
      </Card>
      {related.length > 0 && (
        <Card title={relatedTitle} flush>
          <RequestRows label={relatedTitle} items={related} />
        </Card>
      )}
    </div>
  );
}
