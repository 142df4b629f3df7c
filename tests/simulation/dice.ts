/** A seeded source of choices (a 32-bit counter, mixed). */
export function diceOf(seed: number) {
  let state = Math.imul(seed, 0x2c1b3c6d);
  const random = () => {
    let mixed = (state = (state + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  return {
    random,
    chance: (share: number) => random() < share,
    pick: <Choice>(choices: readonly Choice[]) => choices[Math.floor(random() * choices.length)],
  };
}

export type Dice = ReturnType<typeof diceOf>;

export function seedOf(text: string): number {
  let seed = 0;
  for (let index = 0; index < text.length; index++) seed = (Math.imul(seed, 31) + text.charCodeAt(index)) | 0;
  return seed;
}
