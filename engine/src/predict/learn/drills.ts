import type { Choice } from '../guess/choices';
import { linkFeatures, linkOffset } from '../guess/links';
import { trainSlot, type SlotDrill } from '../guess/slot';
import type { Survey } from '../guess/survey';
import { trainTool, type ToolDrill } from '../guess/tool-chance';
import { randomFrom, shuffled } from '../stats/math';
import type { Weights } from '../stats/weights';
import { hashJson } from '../text/hash';
import type { FinishedCall } from '../types';
import type { Moment } from './moments';
import type { Work } from './work';

const EPOCHS = 2;
const DAMPING = 0.25;
/** Tools that were unlikely and did not come are plentiful and alike, so each pass trains on one in a few. */
const UNLIKELY = 0.02;
const UNLIKELY_SAMPLING = 3;

/** One moment, made ready to train any set of weights on. */
export interface Drill {
  tools: ToolDrill[];
  slots: SlotDrill[];
}

/** Each argument of the first call in turn, given the ones before it. Calls made beside it share the credit. */
function slotDrills(calls: FinishedCall[], survey: Survey): SlotDrill[] {
  const tool = survey.knowledge.catalog.tools.get(calls[0]!.tool)!;
  const drills: SlotDrill[] = [];
  const chosen: Choice[] = [];
  let agreeing = calls;
  for (const name of Object.keys(calls[0]!.args).sort()) {
    const { salt, choices, noneFeatures } = survey.slot(tool, name);
    const ids = agreeing.map(({ args }) => (Object.hasOwn(args, name) ? hashJson(args[name]!) : -1));
    const drilled = choices.map((choice) => ({
      features: chosen.length > 0 ? choice.features.concat(linkFeatures(chosen, choice)) : choice.features,
      offset: choice.offset + linkOffset(chosen, choice),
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

export function drillOf({ next, soonTools }: Moment, survey: Survey): Drill {
  const nextTools = new Set(next.map(({ tool }) => tool));
  return {
    tools: survey.tools.map((candidate) => ({
      candidate,
      cues: survey.cues,
      came: [nextTools.has(candidate.tool.name), soonTools.has(candidate.tool.name)],
    })),
    slots: [...nextTools].filter(survey.knowledge.catalog.isRead).flatMap((name) =>
      slotDrills(
        next.filter(({ tool }) => tool === name),
        survey,
      ),
    ),
  };
}

export function* train(weights: Weights, lessons: { drills: Drill[]; episodes: number }[]): Work {
  const all = lessons.flatMap(({ drills, episodes }) =>
    drills.map((drill) => ({ drill, weight: episodes ** -DAMPING })),
  );
  const random = randomFrom(all.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const [i, { drill, weight }] of shuffled(all, random).entries()) {
      for (const tool of drill.tools) {
        const sampling = !tool.came[1] && tool.candidate.reach < UNLIKELY ? UNLIKELY_SAMPLING : 1;
        if (random() * sampling < 1) trainTool(weights, tool, sampling * weight);
      }
      for (const slot of drill.slots) trainSlot(weights, slot, weight);
      if (i % 16 === 0) yield;
    }
  }
}
