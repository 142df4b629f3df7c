import type { Db } from '../db';
import { logJobs } from './jobs';
import { logRecords } from './records';
import { logReports } from './reports';
import { logTools } from './tools';

export const createImportsStore = (db: Db) => ({
  ...logRecords(db),
  ...logTools(db),
  ...logJobs(db),
  ...logReports(db),
});
