import { FEATURES } from '../../packages/collector/src/server/features.ts';
import { answerJobs } from '../../packages/collector/src/server/threads/answer-jobs.ts';
import { notes } from './notes-feature.ts';

await answerJobs(async () => [...FEATURES, notes]);
