import './access.css';
import { parseResponse } from 'hono/client';
import { History, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDateTime, formatExact } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { api } from '../ui/api.ts';
import type { AuditPage, AuditQuery } from '../ui/api-types.ts';
import { Button } from '../ui/button.tsx';
import { Card, Page, Table } from '../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { Segmented } from '../ui/tabs.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useAction, useApi } from '../ui/use-api.ts';
import { useQuery } from '../ui/use-query.ts';
import { auditWords } from './audit-words.ts';
import { t, wordFor } from './strings.ts';

export function AuditLog(): JSX.Element {
  const [{ action = '', actor = '' }, setQuery] = useQuery();
  const query = { action, actor };
  const log = useApi(api.audit.$get, { query });
  const kinds = Object.entries(auditWords.kinds).map(([value, label]) => ({ value, label }));
  return (
    <Page title={t.audit} description={t.auditHint}>
      <div class="row">
        <Segmented
          label={t.what}
          options={[{ value: '', label: t.all }, ...kinds]}
          value={action}
          onChange={(value) => setQuery({ action: value })}
        />
        {actor && (
          <Button icon={X} title={t.showEveryone} onClick={() => setQuery({ actor: '' })}>
            {t.onlyActor(actor)}
          </Button>
        )}
      </div>
      <Card flush>
        <Loaded load={log}>
          {(first) =>
            first.entries.length > 0 ? (
              <Entries key={`${log.loading} ${action} ${actor}`} first={first} query={query} />
            ) : (
              <Empty title={action || actor ? t.noMatch : t.none} icon={History} />
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}

function Entries({ first, query }: { first: AuditPage; query: AuditQuery }): JSX.Element {
  const [later, setLater] = useState<AuditPage[]>([]);
  const cursor = (later.at(-1) ?? first).nextCursor ?? undefined;
  const more = useAction(async () =>
    setLater([...later, await parseResponse(api.audit.$get({ query: { ...query, cursor } }))]),
  );
  return (
    <div class="audit">
      <Table label={t.audit}>
        <thead>
          <tr>
            {[t.when, t.who, t.what, t.details].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[first, ...later].flatMap(({ entries }) =>
            entries.map((entry) => <Entry key={entry.id} entry={entry} query={query} />),
          )}
        </tbody>
      </Table>
      {cursor && (
        <div class="row audit-more">
          <Button disabled={more.busy} onClick={more.run}>
            {words.loadMore}
          </Button>
          {more.error && <Notice tone="deny">{more.error.message}</Notice>}
        </div>
      )}
    </div>
  );
}

function detailText(name: string, value: string): string {
  if (name === 'role') return wordFor(t.roles, value) ?? value;
  if (name === 'status') return wordFor(words.approval, value) ?? value;
  return (name === 'from' || name === 'to') && Date.parse(value) ? formatDateTime(value) : value;
}

function Entry({ entry, query }: { entry: AuditPage['entries'][number]; query: AuditQuery }): JSX.Element {
  const { at, actor, action, details } = entry;
  return (
    <tr>
      <td class="muted">
        <time dateTime={at} title={formatExact(at)}>
          {formatDateTime(at)}
        </time>
      </td>
      <td>
        <a class="link" href={pageUrl('audit', { ...query, actor })} title={t.onlyActor(actor)}>
          <TraceText text={actor} inert />
        </a>
      </td>
      <td title={action}>{wordFor(auditWords.actions, action) ?? action}</td>
      <td>
        <div class="audit-details">
          {Object.entries(details)
            .filter(([, value]) => value !== '')
            .map(([name, value]) => (
              <span key={name}>
                <span class="muted">{wordFor(auditWords.details, name) ?? name}</span>{' '}
                <TraceText text={detailText(name, String(value))} inert />
              </span>
            ))}
        </div>
      </td>
    </tr>
  );
}
