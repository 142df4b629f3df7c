// `@forerun/engine/replay`: the real engine over recordings, on a virtual clock.
export { assess, type AssessOptions, type Report } from './assess';
export { foldsOf, learnFrom } from './folds';
export type { ReplayTool } from './play';
export { PRINCIPAL_SCOPE, proposeScopes } from './propose-scopes';
export { recordingOfEvents } from './recording-of-events';
export { type Fold, rehearse, withScopes } from './rehearsal';
export { replay, type ReplayOptions } from './replay-one';
export type { ReplayFigures } from './score';
export { ASSUMED, type ReplayRecording, type Script, scriptOf, type Timing } from './script';
export { createStandIns } from './stand-ins';
export { type Footprint, footprintOf, peakOf } from './traffic';
export { ENOUGH_RUNS } from './verdict';
