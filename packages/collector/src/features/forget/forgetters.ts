import type { Forgetter } from '../../host/forgetter.ts';
import { forgetAlerts } from '../alerts/forget.ts';
import { forgetApprovals } from '../approvals/forget.ts';
import { forgetFeedback } from '../dashboard/forget.ts';
import { forgetIncidents } from '../incidents/forget.ts';

export const FORGETTERS: Forgetter[] = [...forgetIncidents, ...forgetApprovals, ...forgetFeedback, ...forgetAlerts];
