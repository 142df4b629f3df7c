// The least that anything in the middle could do. `bare-relay.mjs URL` relays HTTP, and `bare-relay.mjs COMMAND…` stdio.
import { spawn } from 'node:child_process';
import { createServer, request } from 'node:http';

const [target, ...args] = process.argv.slice(2);

if (target.startsWith('http:')) {
  const server = createServer((incoming, outgoing) => {
    const onAnswer = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(
      request(target + incoming.url, { method: incoming.method, headers: incoming.headers }, onAnswer).on('error', () =>
        outgoing.destroy(),
      ),
    );
  });
  server.listen(0, '127.0.0.1', () => console.log(`ready at http://127.0.0.1:${server.address().port} `));
} else {
  const child = spawn(target, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  process.stdin.pipe(child.stdin);
  child.stdout.pipe(process.stdout);
}
