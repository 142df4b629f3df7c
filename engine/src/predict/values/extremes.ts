import { isRecord, type Json } from '../../json';
import { hashText, mix } from '../text/hash';

const MOST_MEASURES = 6;

export function numberIn(value: Json | undefined): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? Number(/\d+(?:\.\d+)?/.exec(value.slice(0, 40))?.[0]) : NaN;
}

/**
 * Agents often go on with the cheapest or the best rated item. Given what describes each item of a list,
 * returns for each the cues that say in which measures it is the least or the greatest.
 */
export function extremesOf(abouts: Json[]): number[][] {
  const [first] = abouts;
  const fields = isRecord(first) ? Object.keys(first).filter((name) => typeof first[name] === 'number') : [''];
  const cues = abouts.map((): number[] => []);
  for (const field of fields.slice(0, MOST_MEASURES)) {
    const measures = abouts.map((about) => numberIn(isRecord(about) ? about[field] : about));
    const [least, greatest] = [Math.min(...measures), Math.max(...measures)];
    if (!(least < greatest)) continue;
    measures.forEach((measure, i) =>
      cues[i]!.push(mix(hashText(field), measure === least ? 1 : measure === greatest ? 2 : 3)),
    );
  }
  return cues;
}
