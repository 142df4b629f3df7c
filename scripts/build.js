import { build } from './steps/build.js';
import { install } from './steps/install.js';

if (!((await install()) && (await build()))) process.exit(1);
