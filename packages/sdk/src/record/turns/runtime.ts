import type { MaybePromise } from '../../support/maybe-promise.ts';
import { processWide } from '../../support/process-wide.ts';
import { safely } from '../../warn.ts';
import type { LoadedGate } from '../gate/gate.ts';
import type { Sighting } from '../gate/sighting.ts';
import { recordInstant } from '../steps/spans.ts';
import type { StepSpan } from '../steps/step-span.ts';
import { currentFrame, type Frame, siteOf } from './frame.ts';
import type { GatedRecorder } from './open-turn.ts';
import type { WaitingLoops } from './waiting-loops.ts';

/** All that one `init` sets up. */
export interface Runtime extends GatedRecorder {
  loops: WaitingLoops;
  /** Steps that wait for the application to go on. */
  idle: Set<{ expire(): void }>;
  /** Stops recording other instrumentations' spans. Set when the process had no tracing of its own. */
  stopTracing?: (() => void) | undefined;
}

const current = processWide<{ runtime: Runtime | undefined }>({ runtime: undefined });

/** Undefined before `init` and after `shutdown`, when every hook passes its calls straight on. */
export function currentRuntime(): Runtime | undefined {
  return current.runtime;
}

export function setRuntime(runtime: Runtime | undefined): void {
  current.runtime = runtime;
}

/** Undefined with no policy. Rejects for a bad one. */
export function loadedGate(): MaybePromise<LoadedGate | undefined> {
  return current.runtime?.gate?.loaded();
}

/** Tells a gate that remembers sessions. `see` is not called for any other. */
export function witness(frame: Frame, see: () => Sighting): void {
  const gate = (frame.turn?.runtime ?? current.runtime)?.gate;
  if (gate?.witness) safely('a step', () => gate.witness?.(siteOf(frame), see()));
}

/** Records a step that takes no time. A turn that outlives its `init` keeps its own recorder. */
export function recordStep(name: string, describe: (span: StepSpan) => void, frame = currentFrame()): void {
  const recorder = frame.turn?.runtime ?? current.runtime;
  if (recorder) recordInstant(recorder, frame, name, describe);
}
