import './json-tree.css';
import { Code } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { Button } from './button.tsx';
import { CopyButton } from './copy-button.tsx';
import { ExactPassage, ExactText } from './exact-text.tsx';
import { type Finder, Highlight } from './highlight.ts';
import { JsonMembers } from './json-members.tsx';
import { allMembersOf, membersFound, pathsTo } from './json-paths.ts';
import { shapeOf } from './json-shape.ts';
import { isBranch, type JsonBranch, parseJson, repeatsKey } from './parse-json.ts';
import { t } from './strings.ts';
import { Unfolded } from './trace-text.tsx';

/** Deeper than this, an open tree has no room left for its values on a phone. */
const MAX_UNFOLDED_DEPTH = 10;

/** What stands beside a value. */
export interface JsonNote {
  path: string;
  content: ComponentChildren;
  /** The value starts in sight. */
  inSight?: boolean;
  /** It also does with this, which stands beside any branch that the reader folds over it. */
  warning?: ComponentChildren;
}

const NO_NOTES: JsonNote[] = [];

/** What must be in sight. Undefined where a tree could not show it. */
function survey(text: string, tree: JsonBranch, notes: JsonNote[], find: Finder | undefined) {
  const members = notes.length > 0 || find ? allMembersOf(tree) : [];
  const byPath = Map.groupBy(notes, ({ path }) => path);
  const having = (key: 'inSight' | 'warning') =>
    members.filter(({ path }) => byPath.get(path)?.some((note) => note[key]));
  const found = find ? membersFound(members, find) : [];
  const wanted = [...found, ...having('inSight'), ...having('warning')];
  const isAcrossMembers = found.length === 0 && find !== undefined && find(text).length > 0;
  if (isAcrossMembers || wanted.some(({ depth }) => depth >= MAX_UNFOLDED_DEPTH)) return undefined;
  const leaves = new Set(members.flatMap(({ path, value }) => (isBranch(value) ? [] : path)));
  return { byPath, leaves, inSight: pathsTo(wanted), warned: pathsTo(having('warning')) };
}

interface JsonTreeProps {
  text: string;
  notes?: JsonNote[];
  /** Keys of the outermost object that the page shows in a form of their own. The text as recorded keeps them. */
  leftOut?: string[];
}

const without = (tree: JsonBranch, keys: string[] = []): JsonBranch =>
  keys.length > 0 ? Object.fromEntries(Object.entries(tree).filter(([key]) => !keys.includes(key))) : tree;

/** JSON text as a tree that keeps long integers and hides no character. Any other text, such as JSON that was cut short, shows as it is. */
export function JsonTree({ text, notes = NO_NOTES, leftOut }: JsonTreeProps): JSX.Element {
  const find = useContext(Highlight);
  const parsed = useMemo(() => parseJson(text), [text]);
  const isAmbiguous = useMemo(() => parsed && repeatsKey(text, parsed), [parsed]);
  const shape = useMemo(() => parsed && shapeOf(parsed), [parsed]);
  const surveyed = useMemo(() => parsed && survey(text, parsed, notes, find), [parsed, notes, find]);
  const isTooDeep = useContext(Unfolded) && shape && shape.depth > MAX_UNFOLDED_DEPTH;
  const tree = isAmbiguous || isTooDeep || !surveyed ? undefined : parsed;
  const [raw, setRaw] = useState(false);
  const drawn = tree && surveyed && !raw && Object.keys(tree).length > 0 ? { tree, ...surveyed } : undefined;
  const unplaced = notes.filter(({ path }) => !drawn?.leaves.has(path));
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
      {drawn ? (
        <JsonMembers
          key={text}
          branch={without(drawn.tree, leftOut)}
          view={{
            inSight: drawn.inSight,
            besideLeaf: (path) => drawn.byPath.get(path)?.map(({ content }) => content),
            besideFold: (path) => drawn.warned.has(path) && notes.find(({ warning }) => warning)?.warning,
          }}
        />
      ) : (
        <ExactPassage text={text} />
      )}
      {unplaced.length > 0 && (
        <ul class="json-notes">
          {unplaced.map(({ path, content }, index) => (
            <li key={index}>
              <ExactText text={path} />
              {content}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
