interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Runs `work` on one batch at a time, made of the items that came during the last, up to `maxWeight` of them. A burst so
 * takes one connection, and few waits for the disk.
 */
export function inTurns<Item, Result>(
  work: (items: Item[]) => Promise<Result[]>,
  { weightOf, maxWeight }: { weightOf(item: Item): number; maxWeight: number },
): (item: Item) => Promise<Result> {
  const queue: Waiting<Item, Result>[] = [];
  let isWorking = false;

  function nextBatch(): Waiting<Item, Result>[] {
    let weight = 0;
    const last = queue.findIndex(({ item }) => {
      weight += weightOf(item);
      return weight >= maxWeight;
    });
    return queue.splice(0, last + 1 || queue.length);
  }

  async function drain(): Promise<void> {
    isWorking = true;
    while (queue.length > 0) {
      const batch = nextBatch();
      try {
        const results = await work(batch.map(({ item }) => item));
        for (const [index, result] of results.entries()) batch[index]?.resolve(result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    isWorking = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      queue.push({ item, resolve, reject });
      if (!isWorking) void drain();
    });
}
