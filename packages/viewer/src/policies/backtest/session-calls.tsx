import type { JSX } from 'preact';
import type { Turn } from '../../ui/api-types.ts';
import { ExactText } from '../../ui/exact-text.tsx';
import { isBranch, JsonNumber, parseJson } from '../../ui/parse-json.ts';
import type { NewRule } from './add-rule.ts';
import { t } from './strings.ts';

const MAX_CALLS = 30;
const MAX_VALUE_CHARS = 80;

/** The arguments that a condition can name, and whose values are short and were not redacted. */
function plainArguments(text: string | null): NonNullable<NewRule['argument']>[] {
  return Object.entries(parseJson(text ?? '') ?? {}).flatMap(([name, value]) => {
    if (!/^[a-z_]\w*$/i.test(name) || isBranch(value)) return [];
    const json = value instanceof JsonNumber ? value.source : JSON.stringify(value);
    return json.length > MAX_VALUE_CHARS || /\[\w+:\w{10}\]|\[withheld\]/.test(json) ? [] : { name, json };
  });
}

/** The tools that ran in a session, as the raw material of a rule. */
export function SessionCalls({
  turns,
  onPick,
}: {
  turns: Turn[];
  onPick: (rule: NewRule) => void;
}): JSX.Element | null {
  const calls = turns.flatMap(({ steps }) => steps.filter((step) => step.kind === 'tool')).slice(-MAX_CALLS);
  if (calls.length === 0) return null;
  return (
    <div class="session-calls">
      <p class="muted small">{t.pickHint}</p>
      <ul>
        {calls.map(({ name: tool, arguments: args }, index) => (
          <li key={index} class="row mono">
            <button type="button" title={t.addRule(tool)} onClick={() => onPick({ tool })}>
              <strong>
                <ExactText text={tool} inert />
              </strong>
            </button>
            {plainArguments(args).map((argument) => (
              <button
                key={argument.name}
                type="button"
                title={t.addRule(`${argument.name}: ${argument.json}`)}
                onClick={() => onPick({ tool, argument })}
              >
                <span class="muted">{argument.name}:</span> <ExactText text={argument.json} inert />
              </button>
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}
