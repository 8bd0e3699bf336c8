/** Captured, so that `split` keeps them. */
export const MARKERS = /(\[[a-z][a-z0-9_-]{0,63}:[a-z0-9]{10}\])/g;
