import { hash, randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@forerun/engine/events';
import { Grants } from '../../connectors/grants';
import { mcpToolOf, type ListedTool, type McpTool } from '../../connectors/mcp/tool';
import { log } from '../../log';
import { openRuntime } from '../../runtime';
import { readSettings } from '../../settings';
import { Conversation } from '../conversation';

export interface LocalOptions {
  command: string[];
  speculate?: string[];
  project?: string;
}

const DECLARED = { readOnly: true, allowSpeculative: true };
/** The process is one session, which may last for days. Each instalment saves the whole model, so they are no shorter. */
const LEARN_EVERY_CALLS = 16;
/** A client gives a server about two seconds to exit. Lessons that are not learned by then are kept for next time. */
const LAST_LESSON_MS = 1500;

/** The environment is the server's too. Its `DATABASE_URL` may well name the very database that it serves. */
function ownSettings() {
  const {
    FORERUN_DATA_DIR,
    FORERUN_DATABASE_URL,
    FORERUN_RETENTION_DAYS,
    FORERUN_RETENTION_MB,
    FORERUN_LOG_LEVEL = 'warn',
  } = process.env;
  return readSettings({
    FORERUN_DATA_DIR,
    DATABASE_URL: FORERUN_DATABASE_URL,
    FORERUN_RETENTION_DAYS,
    FORERUN_RETENTION_MB,
    FORERUN_LOG_LEVEL,
  });
}

/** The stored project, with one MCP server's tools. It shares its policy and its model with any console on the same data. */
export async function openLocalProject(
  { command, speculate = [], project: id = 'default' }: LocalOptions,
  say: (text: string) => void,
) {
  const runtime = await openRuntime(ownSettings(), { only: id });
  const project = runtime.project(id);
  // A command line may hold a password, so only its digest is stored.
  const address = hash('sha256', JSON.stringify(command));
  const upstream = `${basename(command[0] ?? '')}-${address.slice(0, 8)}`;
  const conversation = new Conversation(project.engine, {
    id: `stdio-${randomUUID()}`,
    principal: 'local',
    agent: 'forerun mcp',
    learnEveryCalls: LEARN_EVERY_CALLS,
  });
  const grants = new Grants();
  const tools = new Map<string, McpTool>();
  const said = new Set<string>();
  const sayOnce = (text: string) => void (said.has(text) || (said.add(text) && say(text)));
  const complain = (error: unknown) => void (log.level === 'silent' || sayOnce(messageOf(error)));

  // The runtime would get round to each instalment within seconds, which is many calls for a quick agent.
  let calls = 0;
  project.subscribe(({ type }) => {
    if (type === 'call.ended' && ++calls % LEARN_EVERY_CALLS === 0)
      setImmediate(() => void project.learnNow().catch(complain));
  });

  function setTools(listed: ListedTool[]) {
    tools.clear();
    for (const each of listed) {
      tools.set(
        each.name,
        grants.apply(mcpToolOf(each, { upstream, address }), speculate.includes(each.name) ? DECLARED : undefined),
      );
    }
    project.setTools(`stdio:${upstream}`, [...tools.values()]).catch(complain);

    const missing = speculate.filter((name) => !tools.has(name));
    const hinted = [...tools.values()].filter((tool) => tool.suggestsReadOnly).map(({ name }) => name);
    if (missing.length)
      sayOnce(`--speculate names ${missing.join(', ')}, but the server's tools are: ${[...tools.keys()].join(', ')}.`);
    if (!speculate.length && hinted.length)
      sayOnce(`No tool is named in --speculate. The server says that these only read: ${hinted.join(',')}`);
    for (const name of grants.lapsed) sayOnce(`The server has changed "${name}", so it no longer runs early.`);
  }

  return {
    engine: project.engine,
    tools,
    setTools,
    conversation: () => conversation,
    async close() {
      await conversation.end();
      await Promise.race([project.learnNow().catch(complain), sleep(LAST_LESSON_MS)]);
      // Work that is cut off now is taken up by the next process, and is no news.
      log.level = 'silent';
      await runtime.close().catch((error: unknown) => say(messageOf(error)));
    },
  };
}

export type LocalProject = Awaited<ReturnType<typeof openLocalProject>>;
