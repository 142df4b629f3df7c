import type { KnownTool } from '../known-tool';
import type { Knowledge } from '../guess/knowledge';
import { dot } from './embeddings';

const LONGEST_REQUEST = 500;
const LONGEST_OPENING = 360;

/** The part of a user's message that is embedded, and of a model's reply. */
export const gistOfRequest = (text: string): string => text.slice(0, LONGEST_REQUEST);
export const gistOfReply = (text: string): string => text.slice(0, LONGEST_OPENING);

/** How a text points to a tool: their cosine, and how far that stands above the best of the other tools. */
export interface Intent {
  cosine: number;
  lead: number;
}

const NO_INTENT: Intent = { cosine: 0, lead: 0 };

/** The intent probe: matches a text against each of these tools' centroids, and perhaps one more as a rival. */
export function probe(
  text: string,
  tools: KnownTool[],
  { embeddings, habits: { centroids } }: Knowledge,
  rival?: string,
): Intent[] {
  const descriptions = text ? tools.map(({ gist }) => embeddings.vectorOf(gist)) : [];
  const vector = embeddings.vectorOf(text);
  if (!vector) return tools.map(() => NO_INTENT);
  const said = centroids.centred(vector);
  const cosines = tools.map(({ name }, i) => dot(said, centroids.directionOf(name, descriptions[i], said.length)));
  const floor = rival ? Math.max(0, dot(said, centroids.directionOf(rival, undefined, said.length))) : 0;
  const [best = 0, second = 0] = cosines.toSorted((a, b) => b - a);
  return cosines.map((cosine) => ({ cosine, lead: cosine - Math.max(floor, cosine === best ? second : best) }));
}

const ODDS_PER_LEAD = 12;
const [LEAST_SHIFT, GREATEST_SHIFT] = [-2.5, 4];

/** What a clear lead does to a tool's log-odds before anything has been learned. */
export const shiftOf = ({ lead }: Intent): number =>
  Math.max(LEAST_SHIFT, Math.min(GREATEST_SHIFT, ODDS_PER_LEAD * lead));

const binOf = (value: number) => Math.max(0, Math.min(15, Math.round(8 + 16 * value)));

export const intentBins = ({ cosine, lead }: Intent): [number, number] => [binOf(cosine), binOf(lead)];
