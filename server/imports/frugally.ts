import { setFlagsFromString } from 'node:v8';

let tasks = 0;

/** Left to itself, V8 lets garbage grow to several times what is in use. While `task` runs, it collects sooner. */
export async function frugally<Result>(task: () => Promise<Result>): Promise<Result> {
  if (!tasks++) setFlagsFromString('--heap-growing-percent=25');
  try {
    return await task();
  } finally {
    if (!--tasks) setFlagsFromString('--heap-growing-percent=0');
  }
}
