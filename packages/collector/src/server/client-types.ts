// What the type of a route cannot carry: the lines of a stream, the body of a refusal, and a redirect's reason.
export type { SignInError } from '../features/access/api.ts';
export type { BacktestReport, SuggestedPolicy, WorkEvent } from '../features/backtest/api.ts';
export type { ApiError } from '../features/info/api.ts';
export type { LiveEvent } from '../features/sessions/api.ts';
export type { TurnOrigins, Uses, ValueOrigin } from '../model/origins.ts';
export type { Api } from './features.ts';
