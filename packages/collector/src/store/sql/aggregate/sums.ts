import type { IndexList } from './index-list.ts';

/** What some rows of one shape come to. */
export class Sums {
  count = 0;
  cost = 0;
  lastStartMs = 0;
  lastEndMs = 0;
  /** Where they lie in their cell's `Members`. */
  from = 0;
  to = 0;
  /** Where their times begin, of which there are `count`. */
  firstTime = 0;

  /** Takes rows that follow these. */
  add(later: Sums): void {
    if (this.count === 0) {
      this.from = later.from;
      this.firstTime = later.firstTime;
    }
    this.to = later.to;
    this.count += later.count;
    this.cost += later.cost;
    this.lastStartMs = later.lastStartMs;
    if (later.lastEndMs > this.lastEndMs) this.lastEndMs = later.lastEndMs;
  }

  clear(): void {
    this.firstTime += this.count;
    this.count = this.cost = this.lastEndMs = 0;
    this.from = this.to;
  }
}

/** For each row of a cell, what the figures that are no sum are worked out from. A list is kept only where one needs it. */
export interface Members {
  turns: IndexList | undefined;
  sessions: IndexList | undefined;
  actions: IndexList | undefined;
  amounts: number[] | undefined;
  /** One for each thing that a row stands for. */
  times: IndexList | undefined;
}
