import { parseResponse } from 'hono/client';
import { Flag, FlagOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SlotProps } from '../../shell/declarations.ts';
import { api } from '../../ui/api.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { useAction, useApi } from '../../ui/use-api.ts';
import { t } from './strings.ts';

/** One click says that a block was a mistake, and another takes that back. */
export function MarkWrong({ turn, step }: SlotProps['stepDetail']): JSX.Element | null {
  const isBlock = step.kind === 'verdict' && step.outcome === 'deny' && step.enforced;
  const route = api.turns[':traceId']['wrong-blocks'];
  const param = { traceId: turn.traceId };
  const loaded = useApi(route.$get, isBlock ? { param } : null);
  const [saved, setSaved] = useState<typeof loaded.data>();
  const isMarked = (saved ?? loaded.data)?.stepIds.includes(step.id) ?? false;
  const toggle = useAction(async () =>
    setSaved(await parseResponse(route.$post({ param, json: { stepId: step.id, wrong: !isMarked } }))),
  );
  if (!isBlock) return null;
  return (
    <>
      <Button
        small
        variant={isMarked ? 'primary' : 'default'}
        icon={isMarked ? FlagOff : Flag}
        title={t.markHint}
        disabled={loaded.loading}
        onClick={toggle.run}
      >
        {isMarked ? t.marked : t.mark}
      </Button>
      {toggle.error && <Notice tone="deny">{toggle.error.message}</Notice>}
    </>
  );
}
