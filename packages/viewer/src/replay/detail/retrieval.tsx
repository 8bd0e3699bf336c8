import type { JSX } from 'preact';
import type { RetrievalStep } from '../../ui/api-types.ts';
import { Facts } from '../../ui/layout.tsx';
import { LongText } from '../../ui/trace-text.tsx';
import { t as replay } from '../strings.ts';
import { code, Failure, Paged, Payload, Section } from './parts.tsx';
import { t } from './strings.ts';

export function Retrieval({ step: { query, documents, error } }: { step: RetrievalStep }): JSX.Element {
  return (
    <>
      <Failure error={error} />
      <Payload title={t.query} text={query} />
      <Section title={t.found} note={documents && replay.documents(documents.length)}>
        {documents === null && <p class="muted">{t.notRecorded}</p>}
        <Paged items={documents ?? []} size={10}>
          {({ id, content, score, source }) => (
            <div class="detail-entry">
              <Facts
                inline
                items={[
                  [t.source, code(source)],
                  [t.documentId, code(id)],
                  [t.score, score === null ? null : String(Number(score.toPrecision(4)))],
                ]}
              />
              {content && (
                <p>
                  <LongText text={content} foldAt={600} />
                </p>
              )}
            </div>
          )}
        </Paged>
      </Section>
    </>
  );
}
