import type { Knowledge } from '../guess/knowledge';
import { Survey } from '../guess/survey';
import type { Derivation } from '../habits/cookbook';
import { ANSWER } from '../intent/centroids';
import type { Model } from '../model';
import { USER } from '../situation';
import type { Episode } from '../types';
import { derive } from './derive';
import { drillOf, type Drill } from './drills';
import { examine, noExamples } from './examine';
import { momentsOf, type Moment } from './moments';
import { gather, type Work } from './work';

const DAMPING = 0.25;

/** A cluster of like episodes, on its way through learning. */
export class Lesson {
  readonly episodes: number;
  /** In how many different ways its users first put their request. */
  readonly wordings: number;
  readonly examples = noExamples();
  drills: Drill[] = [];
  /** What each episode counts for: repeats of one task are worth less than as many different tasks. */
  private readonly weight: number;
  private derivations: Derivation[] = [];
  private moments: Moment[] = [];
  private surveys: Survey[] = [];

  constructor(
    private readonly cluster: Episode[],
    private readonly model: Model,
  ) {
    this.episodes = cluster.length;
    this.wordings = new Set(cluster.map(({ history }) => history.find(({ type }) => type === 'user')?.text)).size;
    this.weight = cluster.length ** -DAMPING;
  }

  *derive(): Work {
    this.derivations = yield* gather(this.cluster, (episode) => derive(episode, this.model.catalog, this.model.vault));
  }

  *replay(): Work {
    this.moments = yield* gather(this.cluster, (episode) => momentsOf(episode, this.model));
  }

  /** Sets its moments before a first stage that has not counted them. */
  *prepareDrills(pupil: Knowledge): Work {
    for (const moment of this.moments) {
      const survey = new Survey(moment.situation, pupil);
      this.surveys.push(survey);
      this.drills.push(drillOf(moment, survey));
      // Making its values again for the examination costs less than holding a whole batch of them.
      yield survey.forgetSlots();
    }
  }

  /** Marks the answers of the first stage that the drills were prepared for. */
  *examine(): Work {
    for (const [i, survey] of this.surveys.entries()) {
      examine(this.moments[i]!, survey, this.examples);
      yield survey.forgetSlots();
    }
  }

  /** Lets go of all but its examples, so that a batch never holds every lesson's moments and examples at once. */
  close(): void {
    [this.drills, this.derivations, this.moments, this.surveys] = [[], [], [], []];
  }

  teachRecipes({ habits }: Knowledge): void {
    for (const derivation of this.derivations) habits.cookbook.learn(derivation, this.weight);
  }

  /** Which tools came next, and what was said before them. */
  teachTools({ habits: { graph, centroids }, embeddings, catalog }: Knowledge): void {
    for (const { situation, next, soonTools, opening } of this.moments) {
      const tools = next.map(({ tool }) => tool);
      graph.learn(situation, tools, soonTools, this.weight);
      const request = situation.trail[0] === USER && embeddings.vectorOf(situation.requestGist);
      if (request) centroids.learn(request, [...soonTools].filter(catalog.isRead), this.weight);
      const remark = embeddings.vectorOf(opening);
      if (remark)
        centroids.learn(remark, tools.length > 0 ? [...new Set(tools.filter(catalog.isRead))] : [ANSWER], this.weight);
    }
  }

  teachPace(): void {
    const { pace, catalog } = this.model;
    for (const { situation, reply, next } of this.moments) {
      if (reply?.thinkMs === undefined) continue;
      const reads = reply.type === 'step' && next.some(({ tool }) => catalog.isRead(tool));
      pace.learn({ agent: situation.agent, after: situation.trail[0] }, reads, reply.thinkMs);
    }
  }
}
