import './conflicts.css';
import type { JSX } from 'preact';
import { formatExact } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { Turn } from '../../ui/api-types.ts';
import { TraceText } from '../../ui/trace-text.tsx';
import { Paged } from './parts.tsx';
import { t } from './strings.ts';

type Conflict = NonNullable<Turn['conflicts']>[number];

function Value({ field, text }: { field: string; text: string | null }): JSX.Element {
  if (text === null) return <span class="muted">{t.notRecorded}</span>;
  const outcomes = new Map<string, string>(Object.entries({ ...words.outcome, ...words.approval }));
  const outcome = field === 'outcome' && outcomes.get(text);
  return outcome ? <strong>{outcome}</strong> : <TraceText text={text} />;
}

function Comparison({ conflict }: { conflict: Conflict }): JSX.Element {
  const { name, kind, otherTraceId, arrivedAt, otherArrivedAt, differences } = conflict;
  const fields = new Map<string, string>(Object.entries(t.spanField));
  return (
    <table class="conflict">
      <caption>
        <TraceText text={name} /> <span class="muted">{otherTraceId && t.inTrace(otherTraceId)}</span>
      </caption>
      <thead>
        <tr>
          <td />
          <th scope="col">{t.counted}</th>
          <th scope="col">{t.notCounted[kind]}</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">{t.arrived}</th>
          {[arrivedAt, otherArrivedAt].map((at, index) => (
            <td key={index}>{at ? <time dateTime={at}>{formatExact(at)}</time> : t.notRecorded}</td>
          ))}
        </tr>
        {differences.map(({ field, counted, other }, index) => (
          <tr key={index}>
            <th scope="row">
              {fields.get(field.replace(/^decision\.(approval|verdict)\./, '')) ?? <TraceText text={field} />}
            </th>
            <td>
              <Value field={field} text={counted} />
            </td>
            <td>
              <Value field={field} text={other} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What counts beside what contradicts it, for one step, or for the spans that give none. */
export function Conflicts({ turn, stepId }: { turn: Turn; stepId: string | null }): JSX.Element {
  return (
    <Paged items={turn.conflicts?.filter((conflict) => conflict.stepId === stepId) ?? []} size={2}>
      {(conflict) => <Comparison conflict={conflict} />}
    </Paged>
  );
}
