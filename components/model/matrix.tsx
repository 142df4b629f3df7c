import { useFormat, useT } from '@/components/i18n';
import { chart } from '@/components/ui';
import { messages } from './messages';
import type { Transition } from './transitions';

/** Pale enough at 100% for the figure on it to stay readable. */
const shade = (probability: number) =>
  `color-mix(in srgb, ${chart.colour('speculation')} ${probability * 38}%, transparent)`;

export function TransitionMatrix({ transitions, tools }: { transitions: Transition[]; tools: string[] }) {
  const t = useT(messages);
  const format = useFormat();
  const rows = [null, ...tools]
    .map((tool) => ({ tool, next: transitions.filter(({ from }) => from === tool) }))
    .filter(({ next }) => next.length > 0);

  return (
    <div role="group" aria-label={t('matrix.title')} tabIndex={0} className="overflow-x-auto -outline-offset-2">
      <table aria-label={t('matrix.title')} className="w-full text-xs">
        <thead>
          <tr className="text-muted align-bottom">
            <th scope="col" className="px-4 py-2 text-left font-medium">
              {t('matrix.corner')}
            </th>
            {tools.map((tool) => (
              <th key={tool} scope="col" className="min-w-11 border-l py-2 font-mono text-[11px] font-normal">
                <span title={tool} className="inline-block max-h-40 truncate align-bottom [writing-mode:sideways-lr]">
                  {tool}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ tool, next }) => (
            <tr key={JSON.stringify(tool)} className="border-t">
              <th
                scope="row"
                className="bg-surface sticky left-0 max-w-64 truncate px-4 py-2 text-left font-mono font-normal"
              >
                {tool ?? t('start')}
              </th>
              {tools.map((column) => {
                const cell = next.find(({ to }) => to === column);
                return (
                  <td
                    key={column}
                    className="border-l px-0.5 text-center tabular-nums"
                    style={{ background: cell && shade(cell.probability) }}
                  >
                    {cell && (
                      <>
                        <span className="block font-semibold">
                          {format.percent(Math.round(cell.probability * 100) / 100)}
                          {cell.declared && '*'}
                        </span>
                        {format.number(cell.count)}
                      </>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
