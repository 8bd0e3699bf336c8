/** The key belongs to an input method. Safari ends the composition before it sends the last key, and marks that with 229. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
