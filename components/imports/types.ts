import type { Outputs } from '@/components/api';

export type Overview = Outputs['imports']['overview'];
export type Report = NonNullable<Overview['latest']>['report'];
export type Replayed = NonNullable<Report['replayed']>;
