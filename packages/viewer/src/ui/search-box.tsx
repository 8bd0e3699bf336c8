import './search-box.css';
import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isComposing } from './is-composing.ts';
import { forAddress, textOf } from './sealed-values.ts';
import { Notice } from './states.tsx';
import { useAction } from './use-api.ts';

const PAUSE_MS = 250;

interface SearchBoxProps {
  label: string;
  /** As the address holds it, and so is what `onSearch` is given. */
  value: string;
  onSearch: (value: string) => void;
}

/** Searches on Enter or a pause in typing, and never while an input method is still composing. */
export function SearchBox({ label, value, onSearch }: SearchBoxProps): JSX.Element {
  const text = textOf('q', value);
  const [draft, setDraft] = useState(text);
  const [composing, setComposing] = useState(false);
  const sent = useRef(text);
  const input = useRef<HTMLInputElement>(null);
  const search = useAction(async (typed: string) => {
    const sealed = await forAddress('q', typed);
    // Meanwhile more may have been typed, or the page left.
    if (typed === sent.current && input.current) onSearch(sealed);
  });

  function send(): void {
    if (composing || (draft.trim() === sent.current && !search.error)) return;
    sent.current = draft.trim();
    void search.run(sent.current);
  }

  // A value that this box did not send, as after Back, replaces what was typed.
  useEffect(() => {
    if (text !== sent.current) setDraft(text);
    sent.current = text;
  }, [text]);

  useEffect(() => {
    const timer = setTimeout(send, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, composing]);

  return (
    <>
      <div class="search-box">
        <Search />
        <input
          ref={input}
          type="search"
          aria-label={label}
          placeholder={label}
          autocomplete="off"
          spellcheck={false}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onCompositionStart={() => setComposing(true)}
          onCompositionEnd={() => setComposing(false)}
          onKeyDown={(event) => event.key === 'Enter' && !isComposing(event) && send()}
        />
      </div>
      {search.error && <Notice tone="deny">{search.error.message}</Notice>}
    </>
  );
}
