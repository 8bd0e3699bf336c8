import type { Turn } from '../../ui/api-types.ts';
import './span-view.css';
import { CircleX, Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { defineStrings } from '../../i18n/define-strings.ts';
import { formatDuration } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import { api } from '../../ui/api.ts';
import { LinkButton } from '../../ui/button.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { Facts } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { LongText, TraceText } from '../../ui/trace-text.tsx';
import { OFFLINE } from '../../ui/urls.ts';
import { code, Failure, Paged, Section } from '../detail/parts.tsx';
import { type Attribute, attributeText, flattenSpans, type SpanRow } from '../model/span-tree.ts';
import { useReplay } from '../replay-context.ts';
import { RowList } from '../row-list.tsx';
import { useTurnPart } from '../use-turn-part.ts';

const t = defineStrings({
  en: {
    tree: 'Spans of this turn',
    none: 'No spans',
    traceId: 'Trace id',
    spanId: 'Span id',
    scope: 'Scope',
    links: 'Links',
    attributes: 'Attributes',
    event: 'Event',
    resource: 'Resource',
    download: 'Download this turn as OTLP/JSON',
  },
  zh: {
    tree: '本轮的 span',
    none: '没有 span',
    traceId: 'Trace ID',
    spanId: 'Span ID',
    scope: '来源库',
    links: '关联',
    attributes: '属性',
    event: '事件',
    resource: '资源',
    download: '下载本轮的 OTLP/JSON',
  },
});

const MAX_INDENT = 12;
const VISIBLE_ROWS = 7;

/** The stored spans of the turn at the playhead, as a tree with their attributes. */
export function SpanView(): JSX.Element {
  const { player, source } = useReplay();
  const { chapter, step } = player.frame.value;
  const spans = useTurnPart(chapter.turn, async (turn) => flattenSpans(await source.spans(turn)));
  return (
    <Loaded load={spans}>
      {(rows) =>
        rows.length > 0 ? <SpanTree rows={rows} stepId={step.id} turn={chapter.turn} /> : <Empty title={t.none} />
      }
    </Loaded>
  );
}

function SpanTree({ rows, stepId, turn }: { rows: SpanRow[]; stepId: string; turn: Turn }): JSX.Element {
  const [pickedId, setPickedId] = useState(stepId);
  useLayoutEffect(() => setPickedId(stepId), [stepId]);
  // A step's id is its span's, sometimes with a suffix.
  const selected = Math.max(
    0,
    rows.findIndex(({ span }) => pickedId.startsWith(span.spanId)),
  );
  const pick = (row: number): void => setPickedId(rows[row]?.span.spanId ?? pickedId);
  const [fromMs, toMs] = useMemo(
    () => [
      rows.reduce((least, row) => Math.min(least, row.startMs), Number.POSITIVE_INFINITY),
      rows.reduce((most, row) => Math.max(most, row.startMs + row.durationMs), 0),
    ],
    [rows],
  );
  const share = (ms: number): string => `${(100 * ms) / (toMs - fromMs || 1)}%`;

  function renderRow(row: number): JSX.Element {
    const { span, depth, startMs, durationMs, failed } = rows[row] as SpanRow;
    return (
      <div class="span-row" data-tone={failed ? 'deny' : 'neutral'}>
        <span class="truncate" style={{ paddingLeft: `${Math.min(depth, MAX_INDENT) * 14}px` }}>
          {failed && <CircleX class="toned" role="img" aria-label={words.status.failed} />}{' '}
          <TraceText text={span.name ?? ''} inert />
        </span>
        <span class="span-track">
          <span style={{ left: share(startMs - fromMs), width: share(durationMs) }} />
        </span>
        <span class="muted number">{formatDuration(durationMs)}</span>
      </div>
    );
  }

  return (
    <>
      <div class="span-tree" style={{ '--rows': Math.min(rows.length, VISIBLE_ROWS + 0.5) }}>
        <RowList
          label={t.tree}
          count={rows.length}
          selected={selected}
          onSelect={pick}
          onMove={(by) => pick(selected + by)}
          renderRow={renderRow}
        />
      </div>
      <WholeSpan turn={turn} spanId={(rows[selected] as SpanRow).span.spanId} />
    </>
  );
}

/** Each stored version of a span. */
function WholeSpan({ turn, spanId }: { turn: Turn; spanId: string }): JSX.Element {
  const { source } = useReplay();
  const load = async (): Promise<SpanRow[]> =>
    flattenSpans(await source.spans(turn, spanId)).filter(({ span }) => span.spanId === spanId);
  return (
    <Loaded load={useTurnPart(turn, load, spanId)}>
      {(rows) => rows.map((row, index) => <SpanFacts key={`${spanId} ${index}`} row={row} traceId={turn.traceId} />)}
    </Loaded>
  );
}

function SpanFacts({
  row: { span, scope, resource, failed },
  traceId,
}: {
  row: SpanRow;
  traceId: string;
}): JSX.Element {
  return (
    <div class="detail">
      <div class="row">
        <h2 class="grow">
          <TraceText text={span.name || span.spanId} />
        </h2>
        {!OFFLINE && (
          <LinkButton
            variant="ghost"
            small
            icon={Download}
            label={t.download}
            href={api.turns[':traceId'].spans.$url({ param: { traceId }, query: {} }).href}
            download={`${traceId}.json`}
          />
        )}
      </div>
      <Facts
        items={[
          [t.traceId, code(traceId)],
          [t.spanId, code(span.spanId)],
          [t.scope, code(scope || null)],
          [t.links, code(span.links?.map((link) => `${link.traceId}/${link.spanId}`).join(' ') || null)],
        ]}
      />
      <Failure error={failed ? span.status?.message || words.status.failed : null} />
      <Attributes title={t.attributes} attributes={span.attributes} />
      <Paged items={span.events ?? []} size={10}>
        {({ name, attributes }) => <Attributes title={`${t.event} ${name ?? ''}`} attributes={attributes} />}
      </Paged>
      <Attributes title={t.resource} attributes={resource} />
    </div>
  );
}

function Attributes({ title, attributes = [] }: { title: string; attributes?: Attribute[] }): JSX.Element {
  return (
    <Section title={title}>
      <dl class="span-attributes">
        {attributes.map(({ key, value }, index) => {
          const text = attributeText(value);
          return (
            <div key={index}>
              <dt class="muted">
                <TraceText text={key} />
              </dt>
              <dd>{/^(\{|\[[{"[])/.test(text) ? <JsonTree text={text} /> : <LongText text={text} foldAt={500} />}</dd>
            </div>
          );
        })}
      </dl>
    </Section>
  );
}
