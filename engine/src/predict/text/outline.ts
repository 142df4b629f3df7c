import type { Json } from '../../json';

const BULLET = /^(?:[-*+•]|\d{1,3}[.)])(?: +|$)/;
const FIELD = /^\*{0,2}([^:：*\n]{1,40})\*{0,2}(?::\*{0,2}(?: +|$)|：)/;
const TABLE_RULE = /^\|[\s:|-]+$/;
const MOST_LINES = 400;
const DEEPEST = 12;

interface Line {
  indent: number;
  text: string;
}

function scalarOf(text: string): Json {
  if (text === '[]') return [];
  if (/^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/.test(text)) return Number(text);
  const mark = ['**', '`', '"', "'"].find((each) => text.startsWith(each) && text.endsWith(each));
  return mark ? text.slice(mark.length, -mark.length) : text;
}

/** Cuts lines into groups, each from one line that `starts` accepts up to the next. */
function groupsOf(lines: Line[], starts: (line: Line, previous: Line) => boolean): Line[][] {
  const groups: Line[][] = [];
  lines.forEach((line, i) =>
    i === 0 || starts(line, lines[i - 1]!) ? groups.push([line]) : groups.at(-1)!.push(line),
  );
  return groups;
}

function readTable(lines: Line[]): Json {
  const [header = [], ...rows] = lines
    .filter(({ text }) => text.startsWith('|') && !TABLE_RULE.test(text))
    .map(({ text }) =>
      text
        .split('|')
        .slice(1, text.endsWith('|') ? -1 : undefined)
        .map((cell) => cell.trim()),
    );
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, scalarOf(row[i] ?? '')])));
}

function readItem([first, ...rest]: Line[], depth: number): Json {
  const marker = BULLET.exec(first!.text)?.[0].length ?? 0;
  const head = { indent: first!.indent + marker, text: first!.text.slice(marker) };
  return readBlock([head, ...rest.filter((line) => line.indent > first!.indent)], depth + 1);
}

/** A field, or a heading, with what stands under it. */
function readSection([first, ...rest]: Line[], depth: number): [string, Json][] {
  const field = FIELD.exec(first!.text);
  if (!field) return rest.length ? [['items', readBlock(rest, depth + 1)]] : [];
  const inline = first!.text.slice(field[0].length);
  const isNested = rest.length > 0 && /^[|>]?-?$/.test(inline);
  const text = [inline, ...rest.map((line) => line.text)].join(' ');
  return [[field[1]!, isNested ? readBlock(rest, depth + 1) : scalarOf(text)]];
}

function readBlock(lines: Line[], depth: number): Json {
  const { indent, text } = lines[0]!;
  const isOuter = (line: Line) => line.indent <= indent;
  if (depth > DEEPEST) return null;
  if (text.startsWith('|')) return readTable(lines);
  if (BULLET.test(text)) {
    return groupsOf(lines, (line) => isOuter(line) && BULLET.test(line.text)).map((item) => readItem(item, depth));
  }
  const sections = groupsOf(lines, (line) => isOuter(line) && !BULLET.test(line.text) && !line.text.startsWith('|'));
  const fields = sections.flatMap((section) => readSection(section, depth));
  return fields.length ? Object.fromEntries(fields) : scalarOf(lines.map((line) => line.text).join(' '));
}

/**
 * Reads the lists, fields and tables of YAML, Markdown and plain lines. A YAML parser would refuse
 * the last two and any text cut short, and would take longer than a whole decision may.
 */
export function readOutline(text: string): Json | undefined {
  const lines = text
    .split('\n', MOST_LINES)
    .map((line) => ({ indent: line.length - line.trimStart().length, text: line.trim() }))
    .filter((line) => line.text && line.text !== '---' && !line.text.startsWith('```'));
  const isMarked = (line: Line) => BULLET.test(line.text) || line.text.startsWith('|');
  if (lines.length === 0) return undefined;
  if (lines.some(isMarked) || lines.slice(1).some((line) => FIELD.test(line.text))) return readBlock(lines, 0);
  // One item a line, the first perhaps after a label.
  return lines.length > 1 ? lines.map((line) => line.text.replace(FIELD, '')).filter(Boolean) : undefined;
}
