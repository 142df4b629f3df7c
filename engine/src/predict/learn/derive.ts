import type { Json } from '../../json';
import type { Catalog } from '../catalog';
import type { Derivation } from '../habits/cookbook';
import { nameTest } from '../habits/interest';
import type { Vault } from '../habits/vault';
import { ALL_SPAN_KINDS, type SpanKind } from '../text/spans';
import { numbersSaid, wordsSaid, type Said } from '../text/mentions';
import { shapeOf } from '../text/shape';
import { WordSet } from '../text/words';
import type { Episode, FinishedCall } from '../types';
import { attribute, type Seen } from '../values/attribute';
import { origins, type Interest } from '../values/found';
import { harvest, WIDEST_STEP } from '../values/harvest';
import { shortened } from '../values/harvest-text';
import { teaches } from './span';

/** How far back an argument is looked for, and how many calls ahead a text is checked against. */
const SEARCHED_VALUES = 4000;
const CALLS_AHEAD = 24;

/** The part of an argument that a rewrite would leave alone. */
function coreOf(value: Json): string[] {
  if (Array.isArray(value)) return value.length === 1 ? coreOf(value[0]!) : [];
  if (typeof value === 'object' || typeof value === 'boolean') return [];
  const core = String(value).replace(/^(?:\w+:\/\/|[#/@~])/, '');
  return core.length > 1 ? [core] : [];
}

/** Every field is of interest, but cutting up a text is worth it only if a coming argument could be in it. */
function interestIn(coming: FinishedCall[], hasName: Interest['hasName']): Interest {
  const cores = [...new Set(coming.flatMap(({ args }) => Object.values(args).flatMap(coreOf)))];
  const kindsFor = (texts: string[]) => {
    const kinds = new Set<SpanKind>(ALL_SPAN_KINDS);
    if (!texts.some((text) => text.includes(' '))) kinds.delete('phrase');
    if (!texts.some((text) => /^\D{0,3}\d+[-/.]?\d\d/.test(text)))
      for (const kind of ['date', 'day'] as const) kinds.delete(kind);
    if (!texts.some((text) => /[\u0e00-\u9fff]/.test(text))) kinds.delete('unspaced');
    return kinds;
  };
  return {
    needsCues: false,
    hasOrigin: () => true,
    hasName,
    spanKinds(origin, text) {
      const held =
        origin === origins.user ? cores : cores.filter((core) => text.length > core.length && text.includes(core));
      return held.length > 0 ? kindsFor(held) : undefined;
    },
  };
}

/** Works out where each argument of each read in an episode could have come from. Yields after each entry. */
export function* derive(episode: Episode, catalog: Catalog, vault: Vault): Generator<void, Derivation[]> {
  const { history, owner } = episode;
  const readsAt = history.map((entry, position) =>
    entry.type === 'step' && teaches(episode, position)
      ? entry.calls.filter(({ tool }) => catalog.isRead(tool)).slice(0, WIDEST_STEP)
      : [],
  );
  const reads = readsAt.flat();
  const hasName = nameTest(catalog);
  const derivations: Derivation[] = [];
  const seen: Seen = { spoken: [], others: [] };
  let said: Said = { words: WordSet.empty, numbers: [] };
  for (const [position, entry] of history.entries()) {
    for (const { tool, args } of readsAt[position]!) {
      const derived = Object.entries(args).map(([name, value]): Derivation['arguments'][number] => [
        name,
        attribute(value, seen).map(({ origin, rewrite, constant }) => ({
          origin,
          rewrite,
          digest: constant === undefined ? '' : vault.deposit(constant, owner),
        })),
        shapeOf(value),
      ]);
      derivations.push({ tool, arguments: derived });
    }
    if (derivations.length === reads.length) break;
    const interest = interestIn(reads.slice(derivations.length, derivations.length + CALLS_AHEAD), hasName);
    const { found } = harvest(entry, {
      entry: position,
      interest,
      said,
      projectionsFrom: catalog.projectionsFrom,
    });
    const source = entry.type === 'user' ? 'spoken' : 'others';
    seen[source] = seen[source].concat(found).slice(-SEARCHED_VALUES);
    if (entry.type === 'user') {
      const text = shortened(entry.text);
      said = { words: said.words.with(wordsSaid(text)), numbers: numbersSaid(text) };
    }
    yield;
  }
  return derivations;
}
