import type { Json, JsonArgs } from '../../json';
import {
  createPredictor,
  type Episode,
  type Forecast,
  type ForecastOptions,
  type HistoryEntry,
  type Predictor,
  type ToolShape,
} from '../index';

/** Helpers for tests and benchmarks, and an invented lending library to try the predictor on. */

export const read = (name: string, names: string[] = [], description = ''): ToolShape => ({
  name,
  description,
  readOnly: true,
  schema: { type: 'object', properties: Object.fromEntries(names.map((each) => [each, {}])), required: names },
});

export const user = (text: string): HistoryEntry => ({ type: 'user', text });
export const answer = (text = 'That is all.'): HistoryEntry => ({ type: 'assistant', text });
export const step = (tool: string, args: JsonArgs, result: Json = 'ok', more = {}): HistoryEntry => ({
  type: 'step',
  calls: [{ tool, args, result }],
  ...more,
});

export const LIBRARY: ToolShape[] = [
  read('find_member', ['card'], 'Looks up a member by card'),
  read('get_loan', ['loan'], 'Shows one loan'),
  read('list_fines', ['member'], 'Lists unpaid fines'),
  read('opening_hours', [], 'When each branch opens and closes'),
  { name: 'renew_loan', description: 'Extends a loan', readOnly: false },
];

export const loansOf = (n: number): string[] => [0, 1, 2].map((i) => `L${7000 + 13 * n + i}`);

export const asks = (n: number): HistoryEntry => user(`My card is C-${4100 + n}. What have I borrowed?`);

export const findsMember = (n: number, standing = 'good'): HistoryEntry =>
  step('find_member', { card: `C-${4100 + n}` }, JSON.stringify({ id: `M${900 + n}`, standing, loans: loansOf(n) }));

/** A member in good standing has each loan looked at in turn. A blocked one has the fines listed. */
export function visit(n: number): HistoryEntry[] {
  if (n % 3 === 0) return [asks(n), findsMember(n, 'blocked'), step('list_fines', { member: `M${900 + n}` }), answer()];
  return [
    asks(n),
    findsMember(n),
    ...loansOf(n).map((loan) => step('get_loan', { loan }, { loan, renewals: 1 })),
    answer(),
  ];
}

export const episodes = (count: number, historyOf: (n: number) => HistoryEntry[], from = 0): Episode[] =>
  Array.from({ length: count }, (_, i) => ({ owner: `owner-${from + i}`, history: historyOf(from + i) }));

export async function teach(predictor: Predictor, lessons: Episode[]): Promise<Predictor> {
  for (const waiting of predictor.learn(lessons)) await waiting;
  return predictor;
}

export function taught(tools: ToolShape[], lessons: Episode[] = [], predictor = createPredictor()): Promise<Predictor> {
  predictor.setTools(tools);
  return teach(predictor, lessons);
}

export function forecastAfter(
  predictor: Predictor,
  history: HistoryEntry[],
  { owner = 'newcomer', agent, ...options }: Partial<ForecastOptions> & { owner?: string; agent?: string } = {},
): Forecast {
  const forecaster = predictor.open({ owner, agent });
  for (const entry of history) forecaster.add(entry);
  return forecaster.forecast({ maxAgeMs: () => 10_000, elapsedMs: 0, ...options });
}
