// Names for the parts of the API that components hand to each other. Each is read off its route.
import type { BacktestReport } from '@navlog/collector/api';
import type { InferRequestType, InferResponseType } from 'hono/client';
import type { api, Me } from './api.ts';

type Client = typeof api;
type Got<Route extends { $get: unknown }> = InferResponseType<Route['$get'], 200>;
type QueryOf<Route extends { $get: (args: never) => unknown }> = Parameters<Route['$get']>[0] extends {
  query: infer Query;
}
  ? Query
  : never;

export type Permission = Me['permissions'][number];
export type AuditPage = Got<Client['audit']>;
export type AuditQuery = QueryOf<Client['audit']>;

export type TurnFilter = Omit<QueryOf<Client['session-count']>, 'tz'>;
export type SessionQuery = QueryOf<Client['sessions']>;
export type SessionList = Got<Client['sessions']>;
export type SessionSummary = SessionList['sessions'][number];
export type DisplayNames = Got<Client['display-names']>;
export type SessionCount = Got<Client['session-count']>;
export type SessionPage = Got<Client['sessions'][':id']>;
export type SearchEcho = Got<Client['search-echo']>;

export type SourceList = Got<Client['sources']>;
export type Source = SourceList['sources'][number];

export type Turn = Got<Client['turns'][':traceId']>;
export type TurnStatus = Turn['status'];
export type Finding = Turn['findings'][number];
export type FindingKind = Finding['kind'];
export type Step = Turn['steps'][number];
export type ApprovalStep = Extract<Step, { kind: 'approval' }>;
export type MemoryStep = Extract<Step, { kind: 'memory' }>;
export type ModelStep = Extract<Step, { kind: 'model' }>;
export type PlanStep = Extract<Step, { kind: 'plan' }>;
export type RetrievalStep = Extract<Step, { kind: 'retrieval' }>;
export type ToolStep = Extract<Step, { kind: 'tool' }>;
export type VerdictStep = Extract<Step, { kind: 'verdict' }>;
export type Cost = NonNullable<ModelStep['cost']>;
export type Message = NonNullable<ModelStep['messages']>['input'][number];

export type Dashboard = Got<Client['dashboard']>;
export type PeriodFigures = Dashboard['current'];
export type Figures = Omit<PeriodFigures, 'from' | 'to' | 'waitMs'>;
export type Share = Figures['rates']['completion'];
export type RankedRow = Dashboard['breakdowns']['rule'][number];
export type RuleRow = Dashboard['rules'][number];
export type Insight = Dashboard['insights'][number];

export type InboxCounts = Got<Client['approval-counts']>;
export type InboxView = NonNullable<QueryOf<Client['approvals']>['view']>;
export type InboxItem = Got<Client['approvals']>['items'][number];
export type InboxDetail = Got<Client['approvals'][':id']>;
export type RequestOrigins = Got<Client['approvals'][':id']['origins']>;

export type AlertStatus = Got<Client['alerts']['status']>;
export type Alert = AlertStatus['firing'][number];
export type Reading = Alert['reading'];
export type Delivery = Alert['deliveries'][number];

export type IncidentQuery = QueryOf<Client['incidents']>;
export type IncidentList = Got<Client['incidents']>;
export type Incident = Got<Client['incidents'][':id']>;
export type IncidentChange = InferRequestType<Client['incidents'][':id']['$patch']>['json'];
export type Cause = NonNullable<Incident['cause']>;
export type Pin = Incident['pins'][number];
export type StepPlace = Pick<Pin, 'traceId' | 'stepId'>;
export type Evidence = Got<Client['incidents'][':id']['evidence']>;
export type Suggestion = NonNullable<Evidence['suggestion']>;
export type ReportSource = Got<Client['sessions'][':id']['report']>;
export type ImportResult = InferResponseType<Client['import']['$post'], 200>;

export type PolicyList = Got<Client['policies']>;
export type PolicyVersion = PolicyList['versions'][number];
export type PolicyOutline = NonNullable<Got<Client['policies'][':id']>['outline']>;
export type TrafficFilter = InferRequestType<Client['policies']['suggestion']['$post']>['json'];
export type BacktestRequest = InferRequestType<Client['policies']['backtest']['$post']>['json'];
export type CaseRequest = InferRequestType<Client['policies']['case']['$post']>['json'];
export type Fix = Got<Client['sessions'][':id']['fixes']>['fixes'][number];
export type Comparison = NonNullable<BacktestReport['session']>;
export type Change = Comparison['changes'][number];
export type ChangeKind = Change['kind'];

export type ManagedSummary = Got<Client['managed-policies']>['policies'][number];
export type ManagedPolicy = Got<Client['managed-policy']>;
export type ManagedChange = ManagedPolicy['history'][number];
export type ManagedRequest = InferRequestType<Client['managed-policy']['$post']>['json'];
export type ManagedText = Got<Client['managed-policy']['texts'][':id']>;
export type PolicyCheck = InferResponseType<Client['managed-policy']['check']['$post'], 200>;
export type RunningAgents = Got<Client['running-agents']>;
export type RunningAgent = RunningAgents['agents'][number];
export type Followers = RunningAgent['followers'][number];
export type Pause = Got<Client['pauses']>['pauses'][number];
