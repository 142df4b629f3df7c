import { dirname } from 'node:path';

/** This file is one folder below the root both as source (server/) and bundled (dist/). */
export const packageRoot = dirname(import.meta.dirname);

export const runsFromSource = import.meta.filename.endsWith('.ts');
