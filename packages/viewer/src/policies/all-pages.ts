// One chunk for the three. What two chunks share is loaded by every page, and these share a YAML parser.
export { BacktestPage } from './backtest-page.tsx';
export { ManagedPage } from './managed/managed-page.tsx';
export { PoliciesPage } from './policies-page.tsx';
