import './message-list.css';
import { Minus, Plus, Wrench } from 'lucide-preact';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Message } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Highlight } from '../../ui/highlight.ts';
import { JsonTree } from '../../ui/json-tree.tsx';
import { LongText, TraceText } from '../../ui/trace-text.tsx';
import { Paged } from './parts.tsx';
import { t } from './strings.ts';

type MessagePart = Message['parts'][number];

const textOfPart = (part: MessagePart): string =>
  'text' in part ? part.text : ('result' in part && part.result) || '';

/** What in a message can be a value's origin. The model's own words cannot. */
export const givenText = ({ role, parts }: Message): string =>
  role === 'assistant' ? '' : parts.map(textOfPart).join('\n');

export function MessageList({ messages, change }: { messages: Message[]; change?: 'new' | 'dropped' }): JSX.Element {
  const find = useContext(Highlight);
  return (
    <Paged items={messages} size={20} textOf={givenText}>
      {({ role, parts }) => (
        <div class="message" data-change={change}>
          <div class="message-role">
            <span class="truncate">{Object.hasOwn(t.role, role) ? t.role[role as keyof typeof t.role] : role}</span>
            {change === 'new' && (
              <Badge tone="plan" icon={Plus}>
                {t.isNew}
              </Badge>
            )}
            {change === 'dropped' && (
              <Badge tone="deny" icon={Minus}>
                {t.dropped}
              </Badge>
            )}
          </div>
          <div class="message-parts">
            <Highlight value={role === 'assistant' ? undefined : find}>
              <Paged items={parts} size={20} textOf={textOfPart}>
                {(part) => <Part part={part} />}
              </Paged>
            </Highlight>
          </div>
        </div>
      )}
    </Paged>
  );
}

/** What was embedded has no speaker. */
export function EmbeddedTexts({ messages }: { messages: Message[] }): JSX.Element {
  return (
    <Paged items={messages.flatMap(({ parts }) => parts)} size={20}>
      {(part) => (
        <div class="detail-entry">
          <Part part={part} />
        </div>
      )}
    </Paged>
  );
}

function Part({ part }: { part: MessagePart }): JSX.Element {
  switch (part.type) {
    case 'text':
      return (
        <p>
          <LongText text={part.text} foldAt={600} />
        </p>
      );
    case 'reasoning':
      return (
        <p class="muted">
          <Badge>{t.thinking}</Badge> <LongText text={part.text} foldAt={600} />
        </p>
      );
    case 'tool_call':
      return (
        <>
          <p class="row">
            <Wrench class="toned" data-tone="tool" />
            <code>
              <TraceText text={part.name} />
            </code>
          </p>
          {part.arguments && <JsonTree text={part.arguments} />}
        </>
      );
    case 'tool_result':
      return part.result === null ? <p class="muted">{t.notRecorded}</p> : <JsonTree text={part.result} />;
    case 'other':
      return <JsonTree text={part.text} />;
  }
}
