import { OctagonPause } from 'lucide-preact';
import type { JSX } from 'preact';
import { language } from '../../i18n/language.ts';
import type { Pause } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Card } from '../../ui/layout.tsx';
import { Failed, Loaded } from '../../ui/states.tsx';
import { Rows } from '../rows.tsx';
import { Stamp } from '../stamp.tsx';
import { Resume } from './resume.tsx';
import { t } from './strings.ts';
import { scopeOf, usePauses } from './use-pauses.ts';

export function PauseList(): JSX.Element {
  const on = usePauses();
  const ended = usePauses({ lifted: 'true' });
  const lifted = ended.data?.pauses ?? [];
  return (
    <Card title={t.title} description={t.hint} flush>
      <Loaded load={on}>
        {({ pauses }) => {
          // The two lists are read apart, so for a moment a pause can be in both.
          const all = [...pauses.filter(({ id }) => !lifted.some((other) => other.id === id)).reverse(), ...lifted];
          if (all.length === 0) return <p class="policy-remark muted">{t.none}</p>;
          return (
            <Rows label={t.title}>
              {all.map((pause) => (
                <Row key={pause.id} pause={pause} />
              ))}
            </Rows>
          );
        }}
      </Loaded>
      {!on.error && <Failed load={ended} what={t.liftedFailed} />}
    </Card>
  );
}

function Row({ pause }: { pause: Pause }): JSX.Element {
  const { reason, message, actor, startedAt, lifted, followers } = pause;
  return (
    <li data-tone={lifted ? undefined : 'deny'}>
      <div>
        <div class="row">
          <strong>
            <ExactText text={scopeOf(pause)} inert />
          </strong>
          {lifted ? (
            <Badge>{t.lifted}</Badge>
          ) : (
            <Badge tone="deny" icon={OctagonPause}>
              {t.on}
            </Badge>
          )}
        </div>
        <Stamp actor={actor} at={startedAt} />
      </div>
      <div>
        <p>
          <ExactText text={reason} inert />
        </p>
        {!lifted && (
          <p class="muted small">
            {t.told} “<ExactText text={message[language.value]} inert />”
          </p>
        )}
      </div>
      {lifted ? (
        <p class="muted small">
          {t.liftedBy} <Stamp {...lifted} />
        </p>
      ) : (
        <div class="row">
          {followers === 0 && <Badge tone="escalate">{t.unheeded}</Badge>}
          <Resume pause={pause} />
        </div>
      )}
    </li>
  );
}
