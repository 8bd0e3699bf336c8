import type { JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import type { Message } from '../../ui/api-types.ts';
import { Highlight } from '../../ui/highlight.ts';
import { compareContexts } from '../model/context-change.ts';
import { Given } from '../origins/step-origins.tsx';
import { givenText, MessageList } from './message-list.tsx';
import { Section } from './parts.tsx';
import { t } from './strings.ts';

/** What a model was sent, set against what it was sent the call before. */
export function ModelContext({
  current,
  before,
  isFirst,
}: {
  current: Message[];
  before: Message[] | undefined;
  isFirst: boolean;
}): JSX.Element {
  const { runs, dropped } = useMemo(() => compareContexts(before ?? [], current), [before, current]);
  const added = runs.reduce((sum, run) => sum + (run.isNew ? run.messages.length : 0), 0);
  const isCompared = before !== undefined && before.length > 0;
  return (
    <>
      <Section
        title={t.context}
        note={isCompared ? t.change(added, dropped.length) : isFirst ? t.firstCall : t.noPrevious}
      >
        <Given>
          {runs.map(({ isNew, messages }, index) =>
            isNew ? (
              <MessageList key={index} messages={messages} change={isCompared ? 'new' : undefined} />
            ) : (
              <Carried key={index} messages={messages} />
            ),
          )}
        </Given>
      </Section>
      {dropped.length > 0 && (
        <Section title={t.droppedHeading}>
          <MessageList messages={dropped} change="dropped" />
        </Section>
      )}
    </>
  );
}

function Carried({ messages }: { messages: Message[] }): JSX.Element {
  const find = useContext(Highlight);
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? messages.some((message) => find?.(givenText(message)).length);
  return (
    <>
      <button type="button" class="message-fold" aria-expanded={open} onClick={() => setChosen(!open)}>
        {t.carried(messages.length)}
      </button>
      {open && <MessageList messages={messages} />}
    </>
  );
}
