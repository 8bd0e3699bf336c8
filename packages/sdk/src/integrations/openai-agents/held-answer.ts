interface RunEvent {
  type: string;
  name?: string;
}

export interface StreamedResult {
  _addItem(event: RunEvent): void;
  _done(): void;
  _raiseError(error: unknown): void;
  _hideFinalOutput?(): void;
}

const MAY_ANSWER = ['tool_output', 'message_output_created'];

/**
 * A model's words are judged before the runner gets them, but a tool's result or an error handler's message can be the
 * answer too. From such an event on, a streamed run is held until a model speaks again or its answer has been judged.
 */
export function holdAnswer(result: StreamedResult, judge: () => Promise<void>): void {
  const { _addItem, _done } = result;
  const held: RunEvent[] = [];
  const release = (): void => {
    for (const event of held.splice(0)) _addItem.call(result, event);
  };
  result._addItem = (event) => {
    const isHolding = held.length > 0 || MAY_ANSWER.includes(event.name ?? '');
    held.push(event);
    if (!isHolding || event.type === 'raw_model_stream_event') release();
  };
  result._done = () =>
    judge().then(
      () => {
        release();
        _done.call(result);
      },
      (error) => {
        result._hideFinalOutput?.();
        result._raiseError(error);
      },
    );
}
