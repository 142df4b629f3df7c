import type { EngineOptions } from './api';
import { Background } from './background';
import { systemClock, type Clock } from './clock';
import { messageOf } from './errors';
import { EventStream } from './event-stream';
import { MODEL_TOOL, type EngineEventBody } from './events';
import { Learner } from './learner';
import { redactorOf } from './payloads';
import { parsePolicy, type Policy } from './policy';
import { createPredictor, type Episode, type Predictor } from './predict';
import type { Redactor } from './redact';
import type { Breaker } from './schedule/breaker';
import { Budgets } from './schedule/budgets';
import { Health } from './schedule/health';
import { SpoiledBranches } from './schedule/spoiled-branches';
import { Writes } from './schedule/writes';
import { Registry } from './tools/registry';

/** What one engine's sessions share. */
export class Core {
  policy: Policy;
  /** The host's reason for holding speculation back. */
  heldFor: string | undefined;
  readonly clock: Clock;
  readonly random: () => number;
  readonly background: Background;
  readonly events: EventStream;
  readonly predictor: Predictor;
  readonly learner: Learner;
  readonly learnOnline: (episode: Episode) => void;
  readonly tools: Registry;
  readonly writes: Writes;
  readonly health: Health;
  readonly modelBreaker: Breaker;
  readonly spoiledBranches: SpoiledBranches;
  readonly budgets: Budgets;

  constructor({ policy, clock = systemClock, random = Math.random, ledger, embedder, learnElsewhere }: EngineOptions) {
    this.policy = parsePolicy(policy);
    this.clock = clock;
    this.random = random;
    this.background = new Background(clock, (where, error) => this.#fault(where, error));
    this.events = new EventStream(this.background, () => this.policy.capturePayloads);
    this.predictor = createPredictor({ embedder });
    this.learner = new Learner(this.predictor, this.background, (error) => this.#fault('learning', error));
    this.learnOnline = learnElsewhere ?? ((episode) => this.learner.learnSoon(episode));
    this.tools = new Registry(this.policy);
    this.writes = new Writes(clock, ledger);
    this.health = new Health(clock, (change) => this.#emit({ type: 'breaker.changed', ...change }));
    this.modelBreaker = this.health.newBreaker('model', MODEL_TOOL);
    this.spoiledBranches = new SpoiledBranches(clock);
    this.budgets = new Budgets(clock);
  }

  get redact(): Redactor {
    return redactorOf(this.policy);
  }

  #emit(body: EngineEventBody): void {
    const event = { ...body, at: this.clock.now() };
    this.events.emit(() => event);
  }

  #fault(where: string, error: unknown): void {
    this.#emit({ type: 'fault', where, message: this.redact(messageOf(error)) });
  }
}
