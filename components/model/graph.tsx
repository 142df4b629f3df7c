import { useId, useMemo } from 'react';
import { useFormat, useT } from '@/components/i18n';
import { layOut, NODE_HEIGHT } from './layout';
import { messages } from './messages';
import type { Transition } from './transitions';

/** The graph shrinks to fit down to this scale, and scrolls beyond it. */
const MIN_SCALE = 0.75;

export function TransitionGraph({ transitions, focus }: { transitions: Transition[]; focus: string | null }) {
  const t = useT(messages);
  const format = useFormat();
  const arrow = useId();
  const start = t('start');
  const { width, height, nodes, edges } = useMemo(() => layOut(transitions, start), [transitions, start]);

  return (
    <div role="group" aria-label={t('graph.title')} tabIndex={0} className="overflow-x-auto">
      <svg
        role="img"
        aria-label={t('graph.alt')}
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: width, minWidth: width * MIN_SCALE }}
        className="mx-auto text-[11px]"
      >
        <marker
          id={arrow}
          markerUnits="userSpaceOnUse"
          markerWidth={8}
          markerHeight={8}
          refX={7}
          refY={4}
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8z" className="fill-speculation" />
        </marker>
        {edges.map(({ from, to, path, probability, declared }) => (
          <path
            key={JSON.stringify([from, to])}
            d={path}
            className="stroke-speculation fill-none"
            strokeWidth={0.75 + 2 * probability}
            strokeOpacity={0.35 + 0.6 * probability}
            strokeDasharray={declared ? '6 3' : undefined}
            markerEnd={`url(#${arrow})`}
          />
        ))}
        {edges.map(({ from, to, x, y, probability, count }) => (
          <text
            key={JSON.stringify([from, to])}
            {...{ x, y, textAnchor: 'middle', dominantBaseline: 'central', paintOrder: 'stroke', strokeWidth: 5 }}
            className="fill-ink stroke-surface tabular-nums"
          >
            <title>{t('transition', { from: from ?? start, to, count })}</title>
            {format.percent(Math.round(probability * 100) / 100)}
          </text>
        ))}
        {nodes.map(({ tool, label, x, y, width }) => (
          <g key={JSON.stringify(tool)} transform={`translate(${x} ${y})`}>
            <title>{tool ?? start}</title>
            <rect
              {...{
                x: -width / 2,
                y: -NODE_HEIGHT / 2,
                width,
                height: NODE_HEIGHT,
                rx: tool === null ? NODE_HEIGHT / 2 : 6,
              }}
              className={
                tool !== null && tool === focus ? 'fill-sunken stroke-accent stroke-2' : 'fill-sunken stroke-edge'
              }
            />
            <text textAnchor="middle" dominantBaseline="central" className="fill-ink font-mono">
              {label}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}
