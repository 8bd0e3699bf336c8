import './loaded-versions.css';
import type { JSX } from 'preact';
import { formatDateTime } from '../../i18n/format.ts';
import { api } from '../../ui/api.ts';
import type { PolicyList, PolicyVersion } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { pageUrl } from '../../ui/urls.ts';
import { useApi } from '../../ui/use-api.ts';
import { useQuery } from '../../ui/use-query.ts';
import { Difference } from './difference.tsx';
import { Grants } from './grants.tsx';
import { Outline } from './outline.tsx';
import { t } from './strings.ts';

const WHOLE_FILE = 'none';

/** The texts that guards have loaded, from a file or from the collector, and their grants. */
export function LoadedVersions({ versions, grants }: PolicyList): JSX.Element {
  const [query] = useQuery();
  const chosen = versions.find(({ id }) => id === query.version) ?? versions[0];
  if (!chosen) {
    return (
      <Card title={t.none} description={t.noneHint}>
        <LinkButton href={pageUrl('policies/backtest')}>{t.draft}</LinkButton>
      </Card>
    );
  }
  return (
    <>
      {grants.length > 0 && <Grants grants={grants} />}
      <div class="policy-versions">
        <VersionList versions={versions} chosen={chosen} />
        <VersionText versions={versions} chosen={chosen} />
      </div>
    </>
  );
}

interface VersionProps {
  versions: PolicyVersion[];
  chosen: PolicyVersion;
}

function VersionList({ versions, chosen }: VersionProps): JSX.Element {
  return (
    <Card title={t.versions} flush>
      <ul class="policy-version-list" aria-label={t.versions}>
        {versions.map(({ id, version, firstLoadedAt, uses }) => (
          <li key={id}>
            <a href={pageUrl('policies', { version: id })} aria-current={id === chosen.id || undefined}>
              <div class="row">
                <strong class="truncate">{version}</strong>
                {uses.some(({ current }) => current) && <Badge tone="allow">{t.inUse}</Badge>}
              </div>
              <p class="muted small">{t.firstLoaded(formatDateTime(firstLoadedAt))}</p>
              <p class="muted small">
                {uses
                  .map(({ agent, environment }) => `${agent ?? t.unnamed}${environment ? ` (${environment})` : ''}`)
                  .join(', ')}
              </p>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** The version that one of the same agents used before this one. */
function predecessorOf({ versions, chosen }: VersionProps): PolicyVersion | undefined {
  const agents = new Set(chosen.uses.map(({ agent }) => agent));
  return versions.slice(versions.indexOf(chosen) + 1).find(({ uses }) => uses.some(({ agent }) => agents.has(agent)));
}

function VersionText({ versions, chosen }: VersionProps): JSX.Element {
  const [query, setQuery] = useQuery();
  const others = versions.filter((version) => version !== chosen);
  const base = query.against ? others.find(({ id }) => id === query.against) : predecessorOf({ versions, chosen });
  const after = useApi(api.policies[':id'].$get, { param: { id: chosen.id } });
  const before = useApi(api.policies[':id'].$get, { param: { id: (base ?? chosen).id } });
  const actions = (
    <>
      {others.length > 0 && (
        <label class="row muted">
          {t.comparedWith}
          <select value={base?.id ?? WHOLE_FILE} onChange={(event) => setQuery({ against: event.currentTarget.value })}>
            <option value={WHOLE_FILE}>{t.nothing}</option>
            {others.map(({ id, version, firstLoadedAt }) => (
              <option key={id} value={id}>
                {version} · {formatDateTime(firstLoadedAt)}
              </option>
            ))}
          </select>
        </label>
      )}
      <LinkButton href={pageUrl('sessions', { policyVersion: chosen.version })}>{t.sessions}</LinkButton>
      <LinkButton href={pageUrl('policies/backtest', { version: chosen.id })}>{t.startFrom}</LinkButton>
    </>
  );
  return (
    <Card title={chosen.version} actions={actions} flush>
      <Loaded load={after}>
        {({ source, outline }) => (
          <>
            {outline && <Outline outline={outline} />}
            <Loaded load={before}>
              {(old) => <Difference key={old.id + chosen.id} before={base && old.source} after={source} />}
            </Loaded>
          </>
        )}
      </Loaded>
    </Card>
  );
}
