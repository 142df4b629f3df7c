import type { Knowledge } from '../guess/knowledge';
import { linkFeatures, slotOf, trainSlot, type SlotDrill } from '../guess/slot';
import { cuesOf } from '../guess/tool-features';
import { NEXT, shortlist, SOON, trainTool } from '../guess/tools';
import type { Choice } from '../guess/traits';
import { randomFrom, shuffled } from '../stats/math';
import { T } from '../tune';
import type { Weights } from '../stats/weights';
import { hashJson } from '../text/hash';
import type { FinishedCall } from '../types';
import type { Moment } from './moments';
import type { Work } from './work';

const EPOCHS = T('epochs', 2);
const DAMP = T('wdamp', 0.25);

/** One moment, made ready to train any set of weights on, as often as needed. */
export type Drill = (weights: Weights, weight: number) => void;

/** Each argument of the first call in turn, given the ones before it. Calls made beside it share the credit. */
function slotDrills(calls: FinishedCall[], { situation }: Moment, knowledge: Knowledge): SlotDrill[] {
  const tool = knowledge.catalog.tools.get(calls[0]!.tool)!;
  const drills: SlotDrill[] = [];
  const chosen: Choice[] = [];
  let agreeing = calls;
  for (const name of Object.keys(calls[0]!.args).sort()) {
    const { salt, choices, noneFeatures } = slotOf(tool, name, situation, knowledge);
    const ids = agreeing.map(({ args }) => (Object.hasOwn(args, name) ? hashJson(args[name]!) : -1));
    const drilled = choices.map((choice) => ({
      features: choice.features.concat(linkFeatures(chosen, choice)),
      offset: choice.offset,
      share: ids.filter((id) => id === choice.id).length / ids.length,
    }));
    if (choices.length > 0) drills.push({ salt, noneFeatures, choices: drilled });
    const right = choices.find(({ id }) => id === ids[0]);
    if (!right) break;
    chosen.push(right);
    agreeing = agreeing.filter((_, i) => ids[i] === right.id);
  }
  return drills;
}

function drillOf(moment: Moment, knowledge: Knowledge): Drill {
  const cues = cuesOf(moment.situation);
  const tools = shortlist(moment.situation, knowledge);
  const nextTools = new Set(moment.next.map(({ tool }) => tool));
  const slots = [...nextTools].filter(knowledge.catalog.isRead).flatMap((name) =>
    slotDrills(
      moment.next.filter(({ tool }) => tool === name),
      moment,
      knowledge,
    ),
  );
  return (weights, weight) => {
    for (const candidate of tools) {
      trainTool(weights, candidate, cues, NEXT, nextTools.has(candidate.tool.name), weight);
      trainTool(weights, candidate, cues, SOON, moment.soonTools.has(candidate.tool.name), weight);
    }
    for (const slot of slots) trainSlot(weights, slot, weight);
  };
}

export function* drillsOf(moments: Moment[], knowledge: Knowledge): Work<Drill[]> {
  const drills: Drill[] = [];
  for (const moment of moments) yield void drills.push(drillOf(moment, knowledge));
  return drills;
}

export function* train(weights: Weights, lessons: { drills: Drill[]; episodes: number }[]): Work {
  const all = lessons.flatMap(({ drills, episodes }) => drills.map((drill) => ({ drill, weight: episodes ** -DAMP })));
  const random = randomFrom(all.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { drill, weight } of shuffled(all, random)) yield drill(weights, weight);
  }
}
