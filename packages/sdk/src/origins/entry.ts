import type { Source } from './source.ts';
import type { SearchedText } from './spelling/searched-text.ts';
import type { Wanted } from './spelling/wanted.ts';

/** One text of a session. */
export interface Entry<Place> {
  /** `words` are a model's, and `stored` is what an agent wrote somewhere. Neither is an origin. */
  source: Source<Place> | { from: 'words' | 'stored' };
  text: SearchedText;
  echoes: SearchedText[];
  /** How many of the user's messages there had been, with this one. */
  turn: number;
  chars: number;
}

/** Whether it holds a value that it does not merely repeat. */
export const gives = ({ text, echoes }: Entry<unknown>, wanted: Wanted): boolean =>
  text.holds(wanted) && !echoes.some((echo) => echo.holds(wanted));
