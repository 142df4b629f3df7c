import { serveThread } from '../threads';
import { reading } from './thread/reading';
import { studying } from './thread/studying';

const api = { reading, studying };

export type ImportsThread = typeof api;

serveThread(api);
