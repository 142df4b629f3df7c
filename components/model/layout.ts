import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import type { Transition } from './transitions';

export const NODE_HEIGHT = 28;
const MAX_LABEL = 32;

type Point = { x: number; y: number };

/** Of 11 px monospace text, in which a Chinese character is wider than a letter. */
const widthOf = (text: string) => [...text].reduce((width, character) => width + (character > '\u2e7f' ? 11 : 6.7), 22);
const shorten = (text: string) =>
  [...text].length > MAX_LABEL ? `${[...text].slice(0, MAX_LABEL - 1).join('')}…` : text;

/** A line through `points` with its corners rounded. */
function curve(points: Point[]) {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index ? 'L' : 'M'}${x},${y}`;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return steps.join(' ');
}

/** Places tools left to right in the order they tend to be called. A tool that follows itself gets a small loop. */
export function layOut(transitions: Transition[], startLabel: string) {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', nodesep: 30, ranksep: 24, edgesep: 8, marginx: 8, marginy: 28 });
  // Dagre keeps nodes in plain objects, so it is given numbers in place of users' names.
  const tools = [...new Set(transitions.flatMap(({ from, to }) => [from, to]))];
  const idOf = (tool: string | null) => String(tools.indexOf(tool));
  const labelOf = (tool: string | null) => shorten(tool ?? startLabel);
  for (const tool of tools) graph.setNode(idOf(tool), { width: widthOf(labelOf(tool)), height: NODE_HEIGHT });
  for (const { from, to, probability } of transitions) {
    const weight = Math.ceil(probability * 10);
    if (from !== to) graph.setEdge(idOf(from), idOf(to), { width: 30, height: 12, labelpos: 'c', weight });
  }
  layout(graph);

  const boxOf = (tool: string | null) => graph.node(idOf(tool)) as Point & { width: number };
  function routeOf({ from, to }: Transition) {
    if (from !== to) {
      const { points = [], x = 0, y = 0 } = graph.edge(idOf(from), idOf(to));
      return { path: curve(points), x, y };
    }
    const { x, y } = boxOf(to);
    const top = y - NODE_HEIGHT / 2;
    return { path: `M${x - 10},${top} c-6,-22 26,-22 20,0`, x: x + 30, y: top - 10 };
  }
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: tools.map((tool) => ({ tool, label: labelOf(tool), ...boxOf(tool) })),
    edges: transitions.map((transition) => ({ ...transition, ...routeOf(transition) })),
  };
}
