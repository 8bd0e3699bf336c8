import type { JSX } from 'preact';
import type { RetrievalStep } from '../../ui/api-types.ts';
import { Facts } from '../../ui/layout.tsx';
import { LongText } from '../../ui/trace-text.tsx';
import { Given } from '../origins/step-origins.tsx';
import { t as replay } from '../strings.ts';
import { Uses } from './origins/uses.tsx';
import { code, Failure, Paged, Payload, Section } from './parts.tsx';
import { t } from './strings.ts';

export function Retrieval({ step }: { step: RetrievalStep }): JSX.Element {
  const { query, documents, store, rerank, error } = step;
  return (
    <>
      <Failure error={error} />
      <Payload title={t.query} text={query} />
      {(store || rerank) && (
        <Facts
          inline
          items={[
            [t.store, code(store ?? null)],
            [t.reranker, code(rerank?.model ?? null)],
            [t.candidates, rerank?.candidates?.toString()],
          ]}
        />
      )}
      <Uses />
      <Section title={rerank ? t.ranked : t.found} note={documents && replay.documents(documents.length)}>
        {documents === null && <p class="muted">{t.notRecorded}</p>}
        <Given>
          <Paged
            items={documents ?? []}
            size={10}
            textOf={({ id, source, content }) => [id, source, content].join('\n')}
          >
            {({ id, content, score, source, formerRank }, index) => (
              <div class="detail-entry">
                <Facts
                  inline
                  items={[
                    [t.rank, String(index + 1)],
                    [t.formerRank, formerRank?.toString()],
                    [t.score, score === null ? null : String(Number(score.toPrecision(4)))],
                    [t.source, code(source)],
                    [t.documentId, code(id)],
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
        </Given>
      </Section>
    </>
  );
}
