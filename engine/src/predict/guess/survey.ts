import type { KnownTool } from '../known-tool';
import type { Situation } from '../situation';
import type { Knowledge } from './knowledge';
import { shortlist, type ToolCandidate } from './shortlist';
import { slotOf, type Slot } from './slot';
import { cuesOf, type Cues } from './tool-features';

/** One moment's tools and values with their features: all that does not depend on the weights, worked out once. */
export class Survey {
  readonly cues: Cues;
  readonly tools: ToolCandidate[];
  private readonly slots = new Map<string, Slot>();

  constructor(
    readonly situation: Situation,
    readonly knowledge: Knowledge,
    readonly streamedText = '',
  ) {
    this.cues = cuesOf(situation);
    this.tools = shortlist(situation, knowledge, streamedText);
  }

  slot(tool: KnownTool, argument: string): Slot {
    const key = `${tool.name}\t${argument}`;
    return this.slots.getOrInsertComputed(key, () => slotOf(tool, argument, this.situation, this.knowledge));
  }

  /** Lets go of the values, which are most of its size. */
  forgetSlots(): void {
    this.slots.clear();
  }
}
