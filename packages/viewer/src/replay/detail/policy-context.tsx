import type { JSX } from 'preact';
import { JsonTree } from '../../ui/json-tree.tsx';
import { readLimitUses } from '../../ui/read-limit-uses.ts';
import { readAnswers } from '../model/read-answers.ts';
import { cutBadge, Section } from './parts.tsx';
import { t } from './strings.ts';

/** A verdict's context, less the parts that its step has put into words. */
export function PolicyContext({ context }: { context: string }): JSX.Element {
  const worded = Object.entries({ history: readAnswers(context).answers, limits: readLimitUses(context) });
  return (
    <Section title={t.policySaw} note={cutBadge(context)}>
      <JsonTree text={context} leftOut={worded.flatMap(([key, items]) => (items.length > 0 ? key : []))} />
    </Section>
  );
}
