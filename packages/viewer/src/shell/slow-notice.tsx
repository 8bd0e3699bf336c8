import { LoaderCircle } from 'lucide-preact';
import type { JSX } from 'preact';
import { slowCalls } from '../ui/fetch-in-time.ts';
import { Notice } from '../ui/states.tsx';
import { t } from '../ui/strings.ts';

/** Says why the page stands still, on whichever page that is. */
export function SlowNotice(): JSX.Element {
  return (
    <div class="shell-slow" aria-live="polite">
      {slowCalls.value > 0 && (
        <Notice tone="escalate" icon={LoaderCircle}>
          {t.slow}
        </Notice>
      )}
    </div>
  );
}
