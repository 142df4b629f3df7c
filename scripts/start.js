// npm passes a signal on only to the shell between it and us, which dies without passing it further.
const parent = process.ppid;
const watch = globalThis.setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGTERM'), 100);
watch.unref();

await import('./build.js');
process.argv.splice(2, 0, 'serve');
await import('../dist/cli.js');
