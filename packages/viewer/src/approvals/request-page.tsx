import './approvals.css';
import { ArrowLeft, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { PageProps } from '../shell/declarations.ts';
import { api } from '../ui/api.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { LinkButton } from '../ui/button.tsx';
import { ExactText } from '../ui/exact-text.tsx';
import { Card, Facts, Page } from '../ui/layout.tsx';
import { NamedText } from '../ui/named-text.tsx';
import { Loaded } from '../ui/states.tsx';
import { pageUrl, replayUrl } from '../ui/urls.ts';
import { useDisplayNames } from '../ui/use-display-names.ts';
import { usePolled } from '../ui/use-polled.ts';
import { Call } from './call.tsx';
import { Decision } from './decision.tsx';
import { EarlierWords } from './earlier-words.tsx';
import { RequestRows } from './request-rows.tsx';
import { t } from './strings.ts';
import { useRequestOrigins } from './use-request-origins.ts';

export function RequestPage({ params }: PageProps): JSX.Element {
  const request = usePolled(api.approvals[':id'].$get, { param: { id: params.id ?? '' } });
  useDisplayNames();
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
        <Loaded load={request}>{(detail) => <Request detail={detail} onChange={request.reload} />}</Loaded>
      </Page>
    </div>
  );
}

function Request({ detail, onChange }: { detail: InboxDetail; onChange: () => void }): JSX.Element {
  const origins = useRequestOrigins(detail);
  return (
    <div class="request">
      <Call detail={detail} origins={origins} />
      <Decision detail={detail} origins={origins} onChange={onChange} />
      <Background detail={detail} />
    </div>
  );
}

const exact = (text: string | null): JSX.Element | null => (text ? <ExactText text={text} /> : null);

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
            [words.field.user, exact(user)],
            [words.field.agent, detail.agent && <NamedText of="agent" text={detail.agent} />],
            [words.field.environment, exact(detail.environment)],
            [words.field.category, detail.category && <NamedText of="category" text={detail.category} />],
            [words.field.policyVersion, exact(detail.policyVersion)],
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
