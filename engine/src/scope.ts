import { isRecord } from './json';

/** What a call touches. Whatever is left out means "all of it". */
export interface Scope {
  dataset?: string;
  system?: string;
  entities?: string[];
  /** Stands for the settings that named the system and the entities. Names from other settings cannot be compared. */
  naming?: string;
}

const MAX_ENTITIES = 100;

const differ = (a: string | undefined, b: string | undefined) => a !== undefined && b !== undefined && a !== b;

/** Spellings that a system may well treat as one entity are one here too. */
const foldEntity = (entity: string) => entity.trim().toLowerCase();

export const normalScope = (scope: Scope): Scope => ({
  ...scope,
  entities: scope.entities?.length ? scope.entities.map(foldEntity) : undefined,
});

export function overlaps(a: Scope, b: Scope): boolean {
  if (differ(a.dataset, b.dataset)) return false;
  if (differ(a.naming, b.naming)) return true;
  if (differ(a.system, b.system)) return false;
  const [mine, theirs] = [a.entities, b.entities];
  return !mine || !theirs || mine.some((entity) => theirs.includes(entity));
}

const namesEntity = (value: unknown): value is string | number =>
  typeof value === 'string' ? value.trim() !== '' : Number.isSafeInteger(value);

function valuesAt(path: string, args: unknown, principal: string | undefined): string[] | undefined {
  const found =
    path === '$principal'
      ? principal
      : path.split('.').reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), args);
  const values: unknown[] = Array.isArray(found) ? found : [found];
  return values.length && values.every(namesEntity) ? values.map((value) => String(value).trim()) : undefined;
}

/** The entities that `templates` name, or undefined if any cannot be filled, which means the wider scope. */
export function fillTemplates(templates: string[], args: unknown, principal: string | undefined): string[] | undefined {
  const entities: string[] = [];
  for (const template of templates) {
    let filled = [''];
    for (const [index, part] of template.split(/[{}]/).entries()) {
      const values = index % 2 ? valuesAt(part, args, principal) : [part];
      if (!values || entities.length + filled.length * values.length > MAX_ENTITIES) return undefined;
      filled = filled.flatMap((start) => values.map((value) => start + value));
    }
    entities.push(...filled);
  }
  return entities.length ? entities.map(foldEntity) : undefined;
}
