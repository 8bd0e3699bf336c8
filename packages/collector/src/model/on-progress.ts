/** How long work reports how far it is. */
export type OnProgress = (done: number, total: number) => void;
