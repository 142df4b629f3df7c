import type { ChatMessage } from '@forerun/engine';

/** Made-up runs of a library's help desk: look up a member, then their loan, then its book, and sometimes renew. */
export const LIBRARY_READS = ['find_member', 'get_loan', 'get_book', 'get_branch'];

export const libraryTools = [
  ...LIBRARY_READS.map((name) => ({ name, readOnly: true })),
  { name: 'renew_loan', readOnly: false },
];

interface Options {
  /** Between the starts of two runs. */
  gapMs?: number;
  toolMs?: number;
  /** Added to each book, to make a large log. */
  blurb?: string;
}

export function libraryRun(index: number, { gapMs = 600_000, toolMs = 1000, blurb }: Options = {}) {
  const id = (prefix: string, salt: number) => `${prefix}-${100_000 + ((index * 7919 + salt * 104_729) % 900_000)}`;
  const [card, loan_id, book_id, branch_id] = [id('CARD', 1), id('LN', 2), id('BK', 3), id('BR', 4)];
  const steps: [string, object, object][] = [
    ['find_member', { card }, { card, loan_id }],
    ['get_loan', { loan_id }, { loan_id, book_id }],
    ['get_book', { book_id }, { book_id, branch_id, blurb }],
    ['get_branch', { branch_id }, { branch_id, open: true }],
  ];
  if (index % 2) steps.push(['renew_loan', { loan_id }, { renewed: true }]);

  let now = Date.UTC(2026, 2, 2) + index * gapMs;
  const after = (ms: number) => new Date((now += ms)).toISOString();
  const messages: ChatMessage[] = [
    { role: 'user', content: `When is my book due? My card is ${card}.`, timestamp: after(0) },
  ];
  for (const [step, [name, args, result]] of steps.entries()) {
    const call = { id: `c${step}`, type: 'function', function: { name, arguments: JSON.stringify(args) } };
    messages.push({ role: 'assistant', content: null, tool_calls: [call], timestamp: after(2000) });
    messages.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(result), timestamp: after(toolMs) });
  }
  messages.push({ role: 'assistant', content: 'It is due on Friday.', timestamp: after(2000) });
  return { id: `desk-${index}`, model: 'desk-agent', messages };
}

export const libraryRuns = (count: number, options?: Options) =>
  Array.from({ length: count }, (_, index) => libraryRun(index, options));

export const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
