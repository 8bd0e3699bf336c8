import './json-tree.css';
import { ChevronRight, Code } from 'lucide-preact';
import type { JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { Button } from './button.tsx';
import { CopyButton } from './copy-button.tsx';
import { ExactPassage } from './exact-text.tsx';
import { shapeOf, twinKeysOf } from './json-shape.ts';
import { JsonKey, JsonString } from './json-string.tsx';
import { isBranch, type Json, type JsonBranch, JsonNumber, parseJson, repeatsKey } from './parse-json.ts';
import { t } from './strings.ts';
import { Unfolded } from './trace-text.tsx';

const PAGE_SIZE = 50;
/** Deeper than this, an open tree has no room left for its values on a phone. */
const MAX_UNFOLDED_DEPTH = 10;

/** JSON text as a tree that keeps long integers and hides no character. Any other text, such as JSON that was cut short, shows as it is. */
export function JsonTree({ text }: { text: string }): JSX.Element {
  const parsed = useMemo(() => parseJson(text), [text]);
  const isAmbiguous = useMemo(() => parsed && repeatsKey(text, parsed), [parsed]);
  const shape = useMemo(() => parsed && shapeOf(parsed), [parsed]);
  const isTooDeep = useContext(Unfolded) && shape && shape.depth > MAX_UNFOLDED_DEPTH;
  const tree = isAmbiguous || isTooDeep ? undefined : parsed;
  const [raw, setRaw] = useState(false);
  return (
    <div class="json">
      <div class="json-tools no-print">
        {tree && (
          <Button variant="ghost" small icon={Code} label={t.raw} aria-pressed={raw} onClick={() => setRaw(!raw)} />
        )}
        <CopyButton text={text} />
      </div>
      {(isAmbiguous || shape?.hasTwinKeys) && (
        <p class="json-remark toned" data-tone="escalate">
          {isAmbiguous ? t.repeatedKey : t.twinKeys}
        </p>
      )}
      {tree && !raw && Object.keys(tree).length > 0 ? (
        <Members key={text} branch={tree} depth={0} />
      ) : (
        <ExactPassage text={text} />
      )}
    </div>
  );
}

function Members({ branch, depth }: { branch: JsonBranch; depth: number }): JSX.Element {
  const isUnfolded = useContext(Unfolded);
  const [shown, setShown] = useState(isUnfolded ? Infinity : PAGE_SIZE);
  const twins = useMemo(() => twinKeysOf(branch), [branch]);
  const entries = Object.entries(branch);
  const startOpen = isUnfolded || (depth < 2 && entries.length <= 12);
  return (
    <ul>
      {entries.slice(0, shown).map(([name, value]) => (
        <Member
          key={name}
          name={Array.isArray(branch) ? Number(name) : name}
          isTwin={twins.has(name)}
          value={value}
          depth={depth}
          startOpen={startOpen}
        />
      ))}
      {entries.length > shown && (
        <li>
          <button type="button" class="link" onClick={() => setShown(shown * 4)}>
            {t.showMore(entries.length - shown)}
          </button>
        </li>
      )}
    </ul>
  );
}

function Member({
  name,
  isTwin,
  value,
  depth,
  startOpen,
}: {
  /** A key, or a place in a list. */
  name: string | number;
  isTwin: boolean;
  value: Json;
  depth: number;
  startOpen: boolean;
}): JSX.Element {
  const [open, setOpen] = useState(startOpen);
  const label = (inert: boolean): JSX.Element | number =>
    typeof name === 'string' ? <JsonKey name={name} isTwin={isTwin} inert={inert} /> : name;
  if (!isBranch(value) || Object.keys(value).length === 0) {
    return (
      <li class="json-leaf">
        <span class="muted">{label(false)}: </span>
        <Leaf value={value} />
      </li>
    );
  }
  return (
    <li>
      <button type="button" class="json-toggle muted" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        {label(true)}
        <span class="json-size">
          {Array.isArray(value) ? t.items(value.length) : t.keys(Object.keys(value).length)}
        </span>
      </button>
      {open && <Members branch={value} depth={depth + 1} />}
    </li>
  );
}

function Leaf({ value }: { value: Json }): JSX.Element {
  if (typeof value === 'string') return <JsonString text={value} />;
  return <span class="json-literal">{value instanceof JsonNumber ? value.source : JSON.stringify(value)}</span>;
}
