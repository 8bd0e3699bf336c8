import type { JSX } from 'preact';
import { formatDuration, formatNumber } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { ModelStep, Turn } from '../../ui/api-types.ts';
import { Facts } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import type { Load } from '../../ui/use-load.ts';
import { previousModelCall } from '../model/context-change.ts';
import type { Frame } from '../model/recording.ts';
import { stopOfOutput } from '../model/stopped-output.ts';
import { useReplay } from '../replay-context.ts';
import { StepLink } from '../step-label.tsx';
import { useTurnPart } from '../use-turn-part.ts';
import { EmbeddedTexts, MessageList } from './message-list.tsx';
import { ModelContext } from './model-context.tsx';
import { ModelRequest } from './model-request.tsx';
import { Uses } from './origins/uses.tsx';
import { code, Estimate, Failure, price, Section } from './parts.tsx';
import { t } from './strings.ts';

function useModelCall(frame: Frame | undefined): Load<ModelStep | undefined> {
  const { source } = useReplay();
  const id = frame?.step.id ?? '';
  const load = async (turn: Turn): Promise<ModelStep | undefined> => {
    const step = await source.modelCall(turn, id);
    return step?.kind === 'model' ? step : undefined;
  };
  return useTurnPart(frame?.chapter.turn, load, id);
}

function tokens(
  total: number,
  estimated: boolean | undefined,
  ...parts: [count: number, describe: (count: string) => string][]
): JSX.Element {
  const notes = parts.filter(([count]) => count > 0).map(([count, describe]) => describe(formatNumber(count)));
  return (
    <>
      {formatNumber(total)} {notes.length > 0 && <span class="muted">({notes.join(', ')})</span>}
      {estimated && <Estimate hint={t.usageEstimatedHint} />}
    </>
  );
}

export function ModelCall({ frame, step }: { frame: Frame; step: ModelStep }): JSX.Element {
  const { usage } = step;
  const recording = useReplay().player.recording.value;
  const previous = previousModelCall(recording, frame);
  const stop = stopOfOutput(recording, frame);
  const call = useModelCall(frame);
  const earlierCall = useModelCall(previous);
  const { messages, request } = call.data ?? {};
  const before = earlierCall.data?.messages?.input;
  return (
    <>
      <Failure error={step.error} />
      <Facts
        inline
        items={[
          [
            t.inputTokens,
            usage
              ? tokens(
                  usage.inputTokens,
                  usage.estimated,
                  [usage.cachedInputTokens, t.cached],
                  [usage.cacheWriteTokens, t.cacheWritten],
                )
              : t.notRecorded,
          ],
          [
            t.outputTokens,
            usage &&
              !step.embedding &&
              tokens(usage.outputTokens, usage.estimated, [usage.reasoningTokens, t.reasoning]),
          ],
          [t.cost, price(step.cost) ?? words.unpriced],
          [t.firstToken, step.firstTokenMs !== undefined && formatDuration(step.firstTokenMs)],
          [t.serviceTier, code(step.serviceTier ?? null)],
          [t.speed, code(step.speed ?? null)],
          [t.provider, code(step.provider)],
          [t.responseId, code(step.responseId)],
        ]}
      />
      <Uses onlyIfAny />
      <Loaded load={call.error || !call.data || !previous ? call : earlierCall}>
        {() =>
          messages && messages.input.length + messages.output.length > 0 ? (
            <>
              {messages.input.length > 0 &&
                (step.embedding ? (
                  <Section title={t.embedded}>
                    <EmbeddedTexts messages={messages.input} />
                  </Section>
                ) : (
                  <ModelContext current={messages.input} before={before} isFirst={!previous} />
                ))}
              {messages.output.length > 0 && (
                <Section title={t.output} note={stop && <StepLink frame={stop} />}>
                  <MessageList messages={messages.output} />
                </Section>
              )}
            </>
          ) : (
            !step.embedding && <p class="muted">{t.noMessages}</p>
          )
        }
      </Loaded>
      <ModelRequest request={request} />
    </>
  );
}
