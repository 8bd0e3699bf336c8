import { OctagonPause, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { sentences } from '../../i18n/format.ts';
import { language } from '../../i18n/language.ts';
import { words } from '../../i18n/words.ts';
import { api } from '../../ui/api.ts';
import type { RunningAgents } from '../../ui/api-types.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { Field } from '../../ui/layout.tsx';
import { Failed, Notice } from '../../ui/states.tsx';
import { tooLong } from '../../ui/too-long.ts';
import { useAction, useApi } from '../../ui/use-api.ts';
import { useDraft } from '../../ui/use-draft.ts';
import { useQuery } from '../../ui/use-query.ts';
import { firstPlace, NameField, PlaceFields } from '../place.tsx';
import { processesOf, useRunningAgents } from '../running/following.ts';
import { t } from './strings.ts';
import { notePauseChange, scopeOf } from './use-pauses.ts';

const MAX_CHARS = 1000;
const MAX_NAMED = 5;

type Scope = Parameters<typeof scopeOf>[0];

/** What will be paused, and whether anything will obey. */
function Effect({ scope, running }: { scope: Scope; running: RunningAgents }): JSX.Element {
  const covered = running.agents.filter(
    ({ agent, environment }) => agent === (scope.agent ?? agent) && environment === (scope.environment ?? environment),
  );
  const hosts = scope.agent === null ? [] : covered.flatMap((each) => each.hosts);
  const processes = hosts.reduce((sum, host) => sum + host.processes, processesOf(covered));
  const others = covered
    .filter((each) => each.followers.length + each.hosts.length === 0 && (scope.tool === null || each.toolCalls > 0))
    .map(({ agent, environment }) => [agent, environment].filter(Boolean).join(' · '))
    .filter(Boolean);
  const named = others.length > MAX_NAMED ? [...others.slice(0, MAX_NAMED), '…'] : others;
  if (processes === 0)
    return (
      <Notice tone="escalate" icon={TriangleAlert}>
        {t.nobody}
      </Notice>
    );
  return (
    <Notice tone={named.length > 0 ? 'escalate' : 'neutral'}>
      {sentences(t.obeying(processes), named.length > 0 && t.notObeying(named))}
    </Notice>
  );
}

/** `own` is in the viewer's language. With no `other`, every user gets it. */
function messageOf(own: string, other: string): string | { en: string; zh: string } | undefined {
  if (!own || !other) return own || undefined;
  return language.value === 'en' ? { en: own, zh: other } : { en: other, zh: own };
}

export function PauseDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const formId = useId();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);
  const [query] = useQuery();
  const [place, setPlace] = useState(() => firstPlace('pause', query));
  const [tool, setTool] = useState('');
  const [reason, setReason] = useDraft('pause reason');
  const [message, setMessage] = useDraft('pause message');
  const [otherMessage, setOtherMessage] = useDraft('pause message, translated');
  const running = useRunningAgents();
  const facets = useApi(api.facets.$get, {}).data;
  const scope = {
    agent: place.agent.trim() || null,
    environment: place.environment.trim() || null,
    tool: tool.trim() || null,
  };
  const tools = [...(facets?.calledTool ?? []), ...(facets?.tool ?? [])];
  const typed = scope.tool?.toLowerCase();
  const isStrange = facets && typed && !typed.includes('*') && !tools.some((known) => known.toLowerCase() === typed);
  const isNamed = (scope.agent ?? scope.tool) !== null;
  const overlong = [reason, message, otherMessage].map((text) => tooLong(text, MAX_CHARS)).find(Boolean);

  const start = useAction(async () => {
    if (!isNamed) throw new Error(t.nameOne);
    const json = {
      agent: scope.agent ?? undefined,
      environment: scope.environment ?? undefined,
      tool: scope.tool ?? undefined,
      reason,
      message: messageOf(message.trim(), otherMessage.trim()),
    };
    await api.pauses.$post({ json }).finally(notePauseChange);
    for (const clear of [setReason, setMessage, setOtherMessage]) clear('');
    onClose();
  });
  const problem = overlong ?? start.error?.message;

  const actions = (
    <>
      <Button onClick={onClose}>{words.cancel}</Button>
      <Button
        type="submit"
        form={formId}
        variant="primary"
        icon={OctagonPause}
        disabled={start.busy || Boolean(overlong)}
      >
        {t.start}
      </Button>
    </>
  );
  return (
    <Dialog title={t.dialog} onClose={onClose} actions={actions}>
      <form
        ref={form}
        id={formId}
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void start.run();
        }}
      >
        <PlaceFields place={place} onChange={setPlace} running={running.data} mayBeEveryAgent />
        <NameField
          label={words.field.tool}
          hint={t.toolHint}
          blank={t.everyTool}
          known={tools}
          value={tool}
          onChange={setTool}
        />
        <Field label={t.reason} hint={t.reasonHint}>
          <input required value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
        </Field>
        <Field label={t.message} hint={t.messageHint}>
          <input value={message} onInput={(event) => setMessage(event.currentTarget.value)} />
        </Field>
        {message && (
          <Field label={t.otherMessage}>
            <input value={otherMessage} onInput={(event) => setOtherMessage(event.currentTarget.value)} />
          </Field>
        )}
        {isNamed && (
          <strong class="pause-scope">
            <ExactText text={t.willPause(scopeOf(scope))} inert />
          </strong>
        )}
        {isNamed && running.data && <Effect scope={scope} running={running.data} />}
        {isStrange && <Notice tone="escalate">{t.strangeTool}</Notice>}
        <Failed load={running} what={t.unknown} />
        {problem && <Notice tone="deny">{problem}</Notice>}
      </form>
    </Dialog>
  );
}
