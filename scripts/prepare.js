// npm runs `prepare` to make a package, whether for `npm pack` or from a git URL, but also after each plain install here.
import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { root } from './steps/run.js';

const calledFromHere = (realpathSync(process.env.INIT_CWD ?? root) + sep).startsWith(root + sep);
if (['pack', 'publish'].includes(process.env.npm_command) || !calledFromHere) await import('./build.js');
