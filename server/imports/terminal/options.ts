import { Command, InvalidArgumentError } from 'commander';

/** A command that reads logs and their tools. */
export const logCommand = (name: string) =>
  new Command(name)
    .argument('<files...>', 'logs: JSON or JSON Lines, gzipped or not')
    .option('--tools <file>', 'the tools, with readOnly (default: NAME.tools.json beside each log)')
    .option('--read-only <tools>', 'tools that change nothing, separated by commas', (text, earlier: string[] = []) => [
      ...earlier,
      ...text.split(',').flatMap((tool) => tool.trim() || []),
    ]);

export const numberFrom =
  (least: number, most: number, kind: 'number' | 'whole number' = 'number') =>
  (text: string) => {
    const value = text.trim() ? Number(text) : NaN;
    if (value >= least && value <= most && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It takes a ${kind} from ${least} to ${most}.`);
  };
