import type { Finder } from '../../ui/highlight.ts';
import { allMembersOf } from '../../ui/json-paths.ts';
import { parseJson } from '../../ui/parse-json.ts';
import { type Load, useLoad } from '../../ui/use-load.ts';
import { frameAt, isCut, soughtOf, type Use } from '../model/origin-links.ts';
import { useReplay } from '../replay-context.ts';

type Argument = Pick<Use, 'traceId' | 'stepId' | 'path' | 'value' | 'foundAs'>;

/** Each text on show is searched for each value. */
const MAX_VALUES = 100;

/** Finds the values of these arguments in a text. */
export function useFinder(args: Argument[]): Load<Finder> {
  const { player, source } = useReplay();
  const recording = player.recording.value;
  const distinct = [...new Map(args.map((each) => [each.value, each])).values()].slice(0, MAX_VALUES);

  /** Redaction may have left a value in another form at its source. A long one is cut by the collector, and whole in its call. */
  async function wholeValueOf(argument: Argument): Promise<string> {
    if (argument.foundAs) return argument.foundAs;
    const frame = isCut(argument.value) ? frameAt(recording, argument) : undefined;
    const turn = frame?.step.preview ? await source.wholeTurn(frame.chapter.turn) : frame?.chapter.turn;
    const step = turn?.steps.find(({ id }) => id === argument.stepId);
    const tree = step && 'arguments' in step && parseJson(step.arguments ?? '');
    const whole = tree && allMembersOf(tree).find(({ path }) => path === argument.path)?.value;
    return typeof whole === 'string' && whole ? whole : soughtOf(argument.value);
  }
  const key = JSON.stringify(distinct.map(({ stepId, path, value }) => [stepId, path, value]));
  return useLoad(distinct.length > 0 ? key : null, async () => {
    const [{ finderOf }, values] = await Promise.all([
      import('./find-values.ts'),
      Promise.all(distinct.map(wholeValueOf)),
    ]);
    return finderOf(values);
  });
}
