import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModelStep } from '../../ui/api-types.ts';
import { JsonTree } from '../../ui/json-tree.tsx';
import { cutBadge, Payload, Section } from './parts.tsx';
import { t } from './strings.ts';

/** What a re-run needs besides the messages. Tool definitions are long and seldom change, so they start folded. */
export function ModelRequest({ request }: { request: ModelStep['request'] }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      {request?.settings && <Payload title={t.settings} text={request.settings} />}
      {request?.tools && (
        <Section title={t.toolDefinitions} note={cutBadge(request.tools)}>
          <button type="button" class="message-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
            {t.toolsOffered}
          </button>
          {open && <JsonTree text={request.tools} />}
        </Section>
      )}
    </>
  );
}
