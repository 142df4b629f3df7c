await import('./build.js');

// In this process, so that a signal to `npm start` reaches the server.
process.argv.splice(2, 0, 'serve');
await import('../dist/cli.js');
