import { type Context, createContextKey, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { suppressTracing } from '@opentelemetry/core';
import type { ModelFrame } from '../record/models/open-model-call.ts';
import { currentFrame } from '../record/turns/frame.ts';

/** The step under which a context was entered. A step begun since then is the nearer parent. */
const ENTERED_UNDER = createContextKey('navlog.step');

/** Shows other instrumentations the current step as their parent, at no cost until one of them asks. */
export class StepContextManager extends AsyncLocalStorageContextManager {
  override active(): Context {
    const entered = super.active();
    const { span, model }: ModelFrame = currentFrame();
    if (!span || entered.getValue(ENTERED_UNDER) === span) return entered;
    const context = trace.setSpanContext(entered, span.spanContext());
    // Inside a recorded model call, another instrumentation's span would be the same call again.
    return model && !model.ended ? suppressTracing(context) : context;
  }

  override with<Args extends unknown[], Work extends (...args: Args) => ReturnType<Work>>(
    context: Context,
    work: Work,
    thisArg?: ThisParameterType<Work>,
    ...args: Args
  ): ReturnType<Work> {
    const { span } = currentFrame();
    return super.with(span ? context.setValue(ENTERED_UNDER, span) : context, work, thisArg, ...args);
  }
}
