import type { Figure } from './figures.ts';
import type { Taker } from './group-counter.ts';
import { IndexList } from './index-list.ts';
import { type Members, Sums } from './sums.ts';
import type { Share, Window } from './window.ts';

const PLAIN: Figure['take'][] = ['count', 'cost', 'sessions', 'percentiles'];

/** The rows that all groupings take alike, in the turns of one owner. Its sums are of those since the last time that any slot ended. */
export class Cell extends Sums implements Members {
  turns: IndexList | undefined;
  sessions: IndexList | undefined;
  actions: IndexList | undefined;
  amounts: number[] | undefined;
  times: IndexList | undefined;
  readonly shares: Share[] = [];
  /** Those that split by something which differs from turn to turn, such as the user, and so take each row by itself. */
  readonly rowTakers: [Taker, Window][] = [];
  /** Whether anything is taken but counts, sums, sessions and times. */
  isDetailed = false;
  isCall = false;
  /** Of its latest row in these sums. Unless it is detailed, the next rows of that session add nothing to its lists. */
  session = -1;

  override clear(): void {
    super.clear();
    this.session = -1;
  }

  /** From now on, keeps what this figure is worked out from. */
  keep({ take }: Figure): void {
    if (take === 'turns' || take === 'sessions') this[take] ??= new IndexList();
    if (take === 'actions' || take === 'amount') this.actions ??= new IndexList();
    if (take === 'amount') this.amounts ??= [];
    if (take === 'percentiles') this.times ??= new IndexList();
    this.isDetailed ||= !PLAIN.includes(take);
  }
}
