import { isRecord, type Json } from '../../json';
import { readLooseJson } from './loose-json';
import { readOutline } from './outline';

const OPENS_AS_JSON = /^\s*(?:\{|\[\s*(?:[[\]{("'\d-]|\w+\()|\w+\((?:\[|\w+=))/;
const LONGEST_PARSED = 131_072;

/** The JSON or Python value that a string holds, if any. */
export function embeddedIn(text: string): Json | undefined {
  if (!OPENS_AS_JSON.test(text.slice(0, 80))) return undefined;
  // A thrown error costs more than a parse, so Python's quotes and over-long texts skip the attempt.
  if (text.length > LONGEST_PARSED || /^[[{]*'/.test(text)) return readLooseJson(text.slice(0, LONGEST_PARSED));
  try {
    return JSON.parse(text) as Json;
  } catch {
    return readLooseJson(text);
  }
}

/** What an MCP result says, without its envelope. */
function unwrapped(result: Json): Json {
  if (isRecord(result) && isRecord(result.structuredContent)) return result.structuredContent;
  const blocks = isRecord(result) ? result.content : result;
  if (!Array.isArray(blocks)) return result;
  const texts = blocks.flatMap((block) =>
    isRecord(block) && block.type === 'text' && typeof block.text === 'string' ? [block.text] : [],
  );
  return texts.length > 1 ? texts : (texts[0] ?? result);
}

export interface Content {
  /** The result as data. */
  data: Json;
  /** Its text, where the data was read from an outline, which may have missed something. */
  prose?: string;
}

export function contentOf(result: Json): Content {
  const inner = unwrapped(result);
  if (typeof inner !== 'string') return { data: inner };
  const embedded = embeddedIn(inner);
  if (embedded !== undefined) {
    const content = unwrapped(embedded);
    return typeof content === 'string' && content.length < inner.length ? contentOf(content) : { data: content };
  }
  const outline = readOutline(inner.slice(0, LONGEST_PARSED));
  return outline === undefined ? { data: inner } : { data: outline, prose: inner };
}
