import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { type JsonMember, literalOf, membersOf } from './json-paths.ts';
import { twinKeysOf } from './json-shape.ts';
import { JsonKey, JsonString } from './json-string.tsx';
import { isBranch, type JsonBranch } from './parse-json.ts';
import { t } from './strings.ts';
import { TraceText, Unfolded } from './trace-text.tsx';

const PAGE_SIZE = 50;

export interface JsonView {
  /** The paths that no fold or page hides, unless the reader folds them. */
  inSight: ReadonlySet<string>;
  besideLeaf: (path: string) => ComponentChildren;
  besideFold: (path: string) => ComponentChildren;
}

interface MembersProps {
  branch: JsonBranch;
  parent?: JsonMember;
  view: JsonView;
}

export function JsonMembers({ branch, parent, view }: MembersProps): JSX.Element {
  const isUnfolded = useContext(Unfolded);
  const [shown, setShown] = useState(isUnfolded ? Infinity : PAGE_SIZE);
  const twins = useMemo(() => twinKeysOf(branch), [branch]);
  const members = useMemo(() => membersOf(branch, parent), [branch]);
  const startOpen = isUnfolded || ((parent?.depth ?? -1) < 1 && members.length <= 12);
  const beyond = members.slice(shown).filter(({ path }) => view.inSight.has(path));
  const left = members.length - shown - Math.min(shown, beyond.length);
  const draw = (member: JsonMember): JSX.Element => (
    <Member
      key={member.name}
      member={member}
      isTwin={twins.has(String(member.name))}
      startOpen={startOpen || view.inSight.has(member.path)}
      view={view}
    />
  );
  return (
    <ul>
      {members.slice(0, shown).map(draw)}
      {left > 0 && (
        <li>
          <button type="button" class="link" onClick={() => setShown(shown * 4)}>
            {t.showMore(left)}
          </button>
        </li>
      )}
      {beyond.slice(0, shown).map(draw)}
    </ul>
  );
}

interface MemberProps {
  member: JsonMember;
  isTwin: boolean;
  startOpen: boolean;
  view: JsonView;
}

function Member({ member, isTwin, startOpen, view }: MemberProps): JSX.Element {
  const { name, value, path } = member;
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? startOpen;
  const label = (inert: boolean): JSX.Element | number =>
    typeof name === 'string' ? <JsonKey name={name} isTwin={isTwin} inert={inert} /> : name;
  if (!isBranch(value) || Object.keys(value).length === 0) {
    return (
      <li class="json-leaf">
        <span class="muted">{label(false)}: </span>
        {typeof value === 'string' ? (
          <JsonString text={value} />
        ) : (
          <span class="json-literal">
            <TraceText text={literalOf(value)} />
          </span>
        )}
        {view.besideLeaf(path)}
      </li>
    );
  }
  return (
    <li>
      <button type="button" class="json-toggle muted" aria-expanded={open} onClick={() => setChosen(!open)}>
        <ChevronRight />
        {label(true)}
        <span class="json-size">
          {Array.isArray(value) ? t.items(value.length) : t.keys(Object.keys(value).length)}
        </span>
      </button>
      {open ? <JsonMembers branch={value} parent={member} view={view} /> : view.besideFold(path)}
    </li>
  );
}
