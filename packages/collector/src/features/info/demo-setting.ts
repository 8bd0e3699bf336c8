/** Only a database of the demo's invented data has it. */
export const DEMO_SETTING = 'demo';
