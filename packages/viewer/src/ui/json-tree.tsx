import './json-tree.css';
import { ChevronRight, Code } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Button } from './button.tsx';
import { CopyButton } from './copy-button.tsx';
import { ExactPassage } from './exact-text.tsx';
import { JsonKey, JsonString } from './json-string.tsx';
import { isBranch, type Json, type JsonBranch, JsonNumber, parseJson, repeatsKey } from './parse-json.ts';
import { t } from './strings.ts';

const PAGE_SIZE = 50;

/** JSON text as a tree that keeps long integers and hides no character. Any other text, such as JSON that was cut short, shows as it is. */
export function JsonTree({ text }: { text: string }): JSX.Element {
  const parsed = useMemo(() => parseJson(text), [text]);
  const isAmbiguous = useMemo(() => parsed && repeatsKey(text, parsed), [parsed]);
  const tree = isAmbiguous ? undefined : parsed;
  const [raw, setRaw] = useState(false);
  return (
    <div class="json">
      <div class="json-tools no-print">
        {tree && (
          <Button variant="ghost" small icon={Code} label={t.raw} aria-pressed={raw} onClick={() => setRaw(!raw)} />
        )}
        <CopyButton text={text} />
      </div>
      {isAmbiguous && (
        <p class="json-remark toned" data-tone="escalate">
          {t.repeatedKey}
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
  const [shown, setShown] = useState(PAGE_SIZE);
  const entries = Object.entries(branch);
  const startOpen = depth < 2 && entries.length <= 12;
  return (
    <ul>
      {entries.slice(0, shown).map(([name, value]) => (
        <Member
          key={name}
          name={Array.isArray(branch) ? Number(name) : name}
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
  value,
  depth,
  startOpen,
}: {
  /** A key, or a place in a list. */
  name: string | number;
  value: Json;
  depth: number;
  startOpen: boolean;
}): JSX.Element {
  const [open, setOpen] = useState(startOpen);
  const label = (inert: boolean): JSX.Element | number =>
    typeof name === 'string' ? <JsonKey name={name} inert={inert} /> : name;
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
