import { SingleBar } from 'cli-progress';

/** A bar on standard error. Where that is no terminal, it prints a line every few seconds. */
export function startProgress() {
  const bar = new SingleBar({
    format: '{stage} {bar} {percentage}%',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  bar.start(1, 0, { stage: 'reading  ' });
  return {
    show: (stage: string, share: number) => bar.update(share, { stage: stage.padEnd(9) }),
    stop: () => bar.stop(),
  };
}

export type Progress = ReturnType<typeof startProgress>;
