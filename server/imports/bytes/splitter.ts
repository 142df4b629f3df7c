import { LIMITS, MB } from '../limits';
import { BadLog } from '../problems';

export type Piece =
  /** `list` numbers the array that held it, or is 0. `incidental`: it stood in a wrapper, and may be mere metadata. */
  { line: number; text: string; list: number; incidental: boolean } | { line: number; cause: string };

const code = (character: string) => character.charCodeAt(0);
const [QUOTE, BACKSLASH, NEWLINE, COMMA, COLON, SPACE] = [...'"\\\n,: '].map(code) as [number, ...number[]];
const [BRACE, END_BRACE, BRACKET, END_BRACKET] = [...'{}[]'].map(code);

/**
 * Cuts JSON Lines, arrays and single documents into their objects, without holding more than one of them.
 * It only finds the edges, with their line numbers: `JSON.parse` judges each piece.
 */
export class Splitter {
  #pieces: Piece[] = [];
  #line = 1;
  /** The open arrays, and oversized objects, around the present piece. */
  #shells: { list: number; line: number }[] = [];
  #lists = 0;
  #wrappers = 0;
  #parts: string[] = [];
  #size = 0;
  #startLine = 0;
  #depth = 0;
  #inString = false;
  #escaped = false;
  #skipLine = false;
  #last = 0;
  #atLineStart = true;
  /** Whether the last top-level object took one line, as in JSON Lines. */
  #onePerLine = false;

  push(text: string): Piece[] {
    this.#scan(text);
    while (this.#size > LIMITS.recordChars) this.#unwrap();
    return this.#pieces.splice(0);
  }

  end(): Piece[] {
    const line = this.#depth ? this.#startLine : this.#shells[0]?.line;
    return line ? [{ line, cause: 'the file ends before the JSON that starts here is closed' }] : [];
  }

  #scan(text: string) {
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const char = text.charCodeAt(at);
      if (char === NEWLINE) {
        if (this.#inString) this.#giveUp('a string is not closed');
        this.#line++;
        [this.#skipLine, this.#atLineStart] = [false, true];
        continue;
      }
      if (this.#inString) {
        if (this.#escaped) this.#escaped = false;
        else if (char === BACKSLASH) this.#escaped = true;
        else if (char === QUOTE) this.#inString = false;
        continue;
      }
      if (this.#skipLine) continue;
      if (this.#depth && this.#atLineStart && char === BRACE && this.#startsAfresh()) this.#giveUp('it is cut short');
      this.#atLineStart = false;
      if (char <= SPACE!) continue;
      this.#last = char;
      if (!this.#depth) {
        from = at;
        this.#between(char);
      } else if (char === QUOTE) this.#inString = true;
      else if (char === BRACE || char === BRACKET) {
        if (++this.#depth > LIMITS.nesting) this.#giveUp(`it nests more than ${LIMITS.nesting} levels deep`, true);
      } else if ((char === END_BRACE || char === END_BRACKET) && !--this.#depth) this.#finish(text.slice(from, at + 1));
    }
    if (!this.#depth) return;
    this.#parts.push(text.slice(from));
    this.#size += text.length - from;
  }

  /** An object that opens a line, where the one before it is unfinished: is it the next record? */
  #startsAfresh() {
    const expected = this.#last === COMMA || this.#last === COLON || this.#last === BRACKET;
    return !this.#shells.length && (!expected || (this.#onePerLine && this.#line === this.#startLine + 1));
  }

  #between(char: number) {
    if (char === BRACE) [this.#depth, this.#startLine] = [1, this.#line];
    else if (char === BRACKET) this.#open(++this.#lists);
    else if (this.#shells.length && (char === END_BRACKET || char === END_BRACE)) {
      if (this.#shells.pop()?.list === 0) this.#wrappers--;
    } else if (this.#wrappers) this.#inString = char === QUOTE;
    else if (char !== COMMA) {
      this.#pieces.push({ line: this.#line, cause: 'not a JSON object' });
      this.#skipLine = true;
      // A line of plain text may start with a bracket, which then opened no list.
      this.#shells = this.#shells.filter((shell) => shell.line < this.#line);
    }
  }

  #open(list: number) {
    if (this.#shells.push({ list, line: this.#line }) <= LIMITS.nesting) return;
    throw new BadLog(`line ${this.#line} nests more than ${LIMITS.nesting} levels deep`);
  }

  #finish(tail: string) {
    const [list, incidental] = [this.#shells.at(-1)?.list ?? 0, this.#wrappers > 0];
    this.#pieces.push({ line: this.#startLine, text: this.#take() + tail, list, incidental });
    this.#onePerLine = this.#startLine === this.#line;
  }

  #giveUp(why: string, skipLine = false) {
    this.#pieces.push({ line: this.#depth ? this.#startLine : this.#line, cause: `not valid JSON: ${why}` });
    this.#take();
    this.#skipLine = skipLine;
  }

  #take() {
    const text = this.#parts.join('');
    [this.#parts, this.#size, this.#depth, this.#inString, this.#escaped] = [[], 0, 0, false, false];
    return text;
  }

  /** Reads an oversized object again as a wrapper, such as an OTLP export around its spans. */
  #unwrap() {
    const parts = this.#parts;
    this.#line = this.#startLine;
    const opening = parts.slice(0, 16).join('').slice(0, MB);
    if (
      !/"(resourceSpans|batches|scopeSpans|instrumentationLibrarySpans|spans|observations|data)"\s*:\s*\[/.test(opening)
    )
      throw new BadLog(`the record on line ${this.#line} is larger than the limit of ${LIMITS.recordChars / MB} MB`);
    this.#parts = [];
    this.#take();
    this.#open(0);
    this.#wrappers++;
    for (const [index, part] of parts.entries()) this.#scan(index ? part : part.slice(1));
  }
}
