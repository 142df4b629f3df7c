import type { Choice } from '../guess/choices';
import { linkFeatures, linkOffset } from '../guess/links';
import { forkOf, namesIn } from '../guess/omission';
import { trainSlot, type SlotDrill } from '../guess/slot';
import type { Survey } from '../guess/survey';
import { trainTool, type ToolDrill } from '../guess/tool-chance';
import { randomFrom, shuffled } from '../stats/math';
import type { Weights } from '../stats/weights';
import { hashJson } from '../text/hash';
import type { FinishedCall } from '../types';
import type { Moment } from './moments';
import type { Work } from './work';

const EPOCHS = 3;
/** A cluster's size to these powers is divided out. Its episodes differ more in their values than in their tools. */
const [TOOL_DAMPING, SLOT_DAMPING] = [0.4, 0.25];
/** The words count for less again where a cluster repeats them exactly: by its share of distinct wordings, to this power. */
const REPEAT_DAMPING = 0.6;
const OMITTED = -1;
const DRILLED_STEPS = 3;
/** Tools that were unlikely and did not come are plentiful and alike, so each pass trains on one in a few. */
const UNLIKELY = 0.02;
const UNLIKELY_SAMPLING = 3;

/** One moment, made ready to train any set of weights on. */
export interface Drill {
  /** Each pass trains on one in `sampling`. */
  tools: (ToolDrill & { sampling: number })[];
  slots: SlotDrill[];
}

/** A tool's calls in the first coming step that has any, and in the steps after that. */
interface Coming {
  firsts: FinishedCall[];
  later: FinishedCall[];
}

/** Each argument of the first call in turn, given the ones before it. The others share the credit, later ones by half. */
function slotDrills({ firsts, later }: Coming, survey: Survey): SlotDrill[] {
  const calls = [...firsts, ...firsts, ...later];
  const tool = survey.knowledge.catalog.tools.get(calls[0]!.tool)!;
  const drills: SlotDrill[] = [];
  const chosen: Choice[] = [];
  const names: string[] = [];
  let agreeing = calls;
  let signatures = survey.knowledge.habits.cookbook.signaturesOf(tool.name, tool.required);
  for (const name of namesIn(signatures)) {
    const isGiven = Object.hasOwn(calls[0]!.args, name);
    if (!signatures.some((signature) => signature.names.includes(name))) {
      if (isGiven) break;
      continue;
    }
    const slot = survey.slot(tool, name);
    const { salt, choices, noneFeatures } = slot;
    const { given, omitted, omission } = forkOf(signatures, names, slot);
    const idOf = ({ args }: FinishedCall) => (Object.hasOwn(args, name) ? hashJson(args[name]!) : OMITTED);
    const isOnOffer = (id: number) => id === OMITTED || choices.some((choice) => choice.id === id);
    // A later call with a value that is yet to be seen takes nothing from the chances of the first.
    agreeing = agreeing.filter((call) => firsts.includes(call) || isOnOffer(idOf(call)));
    const ids = agreeing.map(idOf);
    const shareOf = (wanted: number) => ids.filter((id) => id === wanted).length / ids.length;
    const drilled = choices.map((choice) => ({
      // Always a copy, which has none of the spare room that pushing leaves.
      features: choice.features.concat(chosen.length > 0 ? linkFeatures(chosen, choice) : []),
      offset: choice.offset + linkOffset(chosen, choice),
      share: shareOf(choice.id),
    }));
    if (omission) drilled.push({ ...omission, share: shareOf(OMITTED) });
    if (drilled.length > 0) drills.push({ salt, noneFeatures, choices: drilled });
    const right = choices.find(({ id }) => id === ids[0]);
    if (isGiven ? !right : !omission) break;
    if (right) {
      chosen.push(right);
      names.push(name);
    }
    signatures = right ? given : omitted;
    agreeing = agreeing.filter((_, i) => ids[i] === ids[0]);
  }
  return drills;
}

/** Drilled on the next step alone, a slot would never learn that the value for a later call may not have been seen yet. */
function comingCalls(steps: FinishedCall[][]): Map<string, Coming> {
  const byTool = new Map<string, Coming>();
  for (const step of steps.slice(0, DRILLED_STEPS)) {
    for (const [name, calls] of Map.groupBy(step, ({ tool }) => tool)) {
      if (byTool.has(name)) byTool.get(name)!.later.push(...calls);
      else byTool.set(name, { firsts: calls, later: [] });
    }
  }
  return byTool;
}

export function drillOf({ next, soonSteps, soonTools }: Moment, survey: Survey): Drill {
  const nextTools = new Set(next.map(({ tool }) => tool));
  return {
    tools: survey.tools.map((candidate) => ({
      candidate,
      cues: survey.cues,
      came: [nextTools.has(candidate.tool.name), soonTools.has(candidate.tool.name)],
      sampling: candidate.reach < UNLIKELY && !soonTools.has(candidate.tool.name) ? UNLIKELY_SAMPLING : 1,
    })),
    slots: [...comingCalls(soonSteps)].flatMap(([tool, coming]) =>
      survey.knowledge.catalog.isRead(tool) ? slotDrills(coming, survey) : [],
    ),
  };
}

export function* train(weights: Weights, lessons: { drills: Drill[]; episodes: number; wordings: number }[]): Work {
  const all = lessons.flatMap(({ drills, episodes, wordings }) => {
    const [toolWeight, slotWeight] = [episodes ** -TOOL_DAMPING, episodes ** -SLOT_DAMPING];
    const wordWeight = (wordings / episodes) ** REPEAT_DAMPING * slotWeight;
    return drills.map((drill) => ({ drill, toolWeight, wordWeight, slotWeight }));
  });
  const random = randomFrom(all.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const [i, { drill, toolWeight, wordWeight, slotWeight }] of shuffled(all, random).entries()) {
      // The steps shrink to nothing, so the weights do not depend on which drills came last.
      const pace = 1 - (epoch + i / all.length) / EPOCHS;
      for (const tool of drill.tools) {
        const { sampling } = tool;
        if (random() * sampling < 1) trainTool(weights, tool, [sampling * toolWeight, sampling * wordWeight], pace);
      }
      for (const slot of drill.slots) trainSlot(weights, slot, slotWeight, pace);
      if (i % 16 === 0) yield;
    }
  }
}
