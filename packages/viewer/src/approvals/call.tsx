import type { JSX } from 'preact';
import { words } from '../i18n/words.ts';
import type { InboxDetail } from '../ui/api-types.ts';
import { RiskBadge } from '../ui/badge.tsx';
import { ExactPassage } from '../ui/exact-text.tsx';
import { Card } from '../ui/layout.tsx';
import { LimitUses } from '../ui/limit-use.tsx';
import { MARKERS } from '../ui/markers.ts';
import { NamedText } from '../ui/named-text.tsx';
import { OriginTree } from '../ui/origin-tree.tsx';
import { wordReason } from '../ui/reasons.ts';
import { Notice } from '../ui/states.tsx';
import { Imitations, Unfolded } from '../ui/trace-text.tsx';
import { AtStake, Standing } from './request-rows.tsx';
import { t } from './strings.ts';
import type { LoadedOrigins } from './use-request-origins.ts';

const HAS_GAP = /\[withheld\]|\[cut: \d+ bytes\]/;
const NAMED_IMITATIONS = 3;

/** What is approved must be what is seen, so all that the agent sent is drawn exactly, and no argument is folded away. */
export function Call({ detail, origins }: { detail: InboxDetail; origins: LoadedOrigins }): JSX.Element {
  const { kind, status, input, tool, risk, rule, reason, imitations = [] } = detail;
  const args = detail.arguments ?? '';
  const asks = status === 'pending' ? t.wantsToRun : t.askedToRun;
  const imitated = new Set(imitations);
  const hasMarkers = args.match(MARKERS)?.some((marker) => !imitated.has(marker));
  return (
    <Card>
      <Imitations.Provider value={imitated}>
        <div class="request-call">
          <section>
            <h2>{t.userSaid}</h2>
            <blockquote data-tone="input">
              {input ? <ExactPassage text={input} foldAt={600} /> : <span class="muted">{t.notRecorded}</span>}
            </blockquote>
          </section>
          <section>
            <h2>{kind === 'review' ? t.wasAllowed : asks}</h2>
            <div class="row">
              <strong class="request-tool">
                <NamedText of="tool" text={tool} />
              </strong>
              {risk && <RiskBadge risk={risk} />}
              <AtStake stake={detail.stake} />
              <Standing item={detail} />
            </div>
            <Unfolded.Provider value={true}>
              {args ? (
                <OriginTree text={args} origins={origins.data?.values} linkTo={origins.linkTo} />
              ) : (
                <p class="muted">{t.notRecorded}</p>
              )}
            </Unfolded.Provider>
            {hasMarkers && <p class="muted small">{t.hasMarkers}</p>}
            {HAS_GAP.test(args) && <Notice tone="escalate">{t.withheld}</Notice>}
            {imitations.length > 0 && (
              <Notice tone="escalate">
                {t.imitations} <code>{imitations.slice(0, NAMED_IMITATIONS).join(' ')}</code>
                {imitations.length > NAMED_IMITATIONS && '…'}
              </Notice>
            )}
          </section>
          <section>
            <h2>{words.field.rule}</h2>
            <p>
              <strong class="mono">
                <NamedText of="rule" text={rule} />
              </strong>
            </p>
            <ExactPassage text={wordReason(reason)} foldAt={300} />
            <LimitUses context={origins.data?.context} />
          </section>
        </div>
      </Imitations.Provider>
    </Card>
  );
}
