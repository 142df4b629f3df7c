/** Every key of the timeline. The handler and the help both read this. */
export const SHORTCUTS = {
  next: ['ArrowDown', 'j'],
  previous: ['ArrowUp', 'k'],
  first: ['Home'],
  last: ['End'],
  nextMiss: ['m'],
  deselect: ['Escape'],
  earlier: ['ArrowLeft', 'a'],
  later: ['ArrowRight', 'd'],
  zoomIn: ['+', '=', 'w'],
  zoomOut: ['-', 's'],
  zoomToSpan: ['z'],
  fit: ['0'],
  follow: ['f'],
  critical: ['c'],
  help: ['?'],
};

export type Command = keyof typeof SHORTCUTS;
export type Commands = Record<Command, () => void>;

export const COMMANDS = Object.keys(SHORTCUTS) as Command[];
export const commandOf = (key: string) => COMMANDS.find((command) => SHORTCUTS[command].includes(key));
