import type { JobId } from '../types';
import { audit } from './audit';
import { credit } from './credit';
import type { Job } from './job';
import { shortage } from './shortage';

export const JOBS: Record<JobId, Job> = { shortage, credit, audit };
