export { POLICY_URL, PREVIOUS_POLICY_URL } from './deployments.ts';
export { type DemoOptions, runDemo } from './run-demo.ts';
export {
  FINDING_STORIES,
  PENDING_STORIES,
  PLANTED_ACCOUNT,
  SPLIT_REFUND,
  STORIES,
  WRONGFUL_REFUND,
} from './story-ids.ts';
