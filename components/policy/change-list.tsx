import type { Outputs } from '@/components/api';
import { useT } from '@/components/i18n';
import { messages } from './messages';

type Change = Outputs['policy']['preview']['changes'][number];
type Labelled = keyof typeof messages.en.field;

const SHOWN_ITEMS = 8;

function itemText(item: unknown): string {
  if (typeof item === 'string') return item;
  const { from, to, probability, tool, argument, path } = item as Record<string, string>;
  return to ? `${from} → ${to} ${probability}` : `${tool}.${argument} ← ${from} ${path}`;
}

function Values({ path, before, after }: { path: string[]; before?: unknown; after?: unknown }) {
  const t = useT(messages);
  if (path[0] === 'stopped') return ` ${t(after ? 'on' : 'off')}`;
  if (!Array.isArray(before) && !Array.isArray(after)) {
    const show = (value: unknown) =>
      typeof value === 'boolean'
        ? t(value ? 'on' : 'off')
        : String((value as string | number | undefined) ?? t('unset'));
    return ` ${show(before)} → ${show(after)}`;
  }
  const signed = (sign: string, items: unknown) =>
    ((items ?? []) as unknown[]).map((item) => `${sign} ${itemText(item)}`);
  const lines = [...signed('−', before), ...signed('+', after)];
  const more = lines.length - SHOWN_ITEMS;
  return (
    <span className="block font-mono text-xs whitespace-pre-line">
      {lines.slice(0, SHOWN_ITEMS).join('\n')}
      {more > 0 && `\n${t('more', { count: more })}`}
    </span>
  );
}

export function ChangeList({ changes }: { changes: Change[] }) {
  const t = useT(messages);
  const fieldOf = ({ path }: Change) => path.at(-1) as Labelled | 'grantedFor';
  const toolOf = ({ path }: Change) => (path[0] === 'tools' ? path[1] : undefined);
  const toolsWithMore = new Set(changes.filter((change) => fieldOf(change) !== 'grantedFor').map(toolOf));
  return (
    <ul className="flex flex-col gap-0.5 wrap-anywhere">
      {changes.map((change) => {
        const [field, tool] = [fieldOf(change), toolOf(change)];
        if (field === 'grantedFor' && toolsWithMore.has(tool)) return null;
        return (
          <li key={JSON.stringify(change.path)}>
            {tool && <code className="mr-1.5 text-xs">{tool}</code>}
            <span className="text-muted">{field === 'grantedFor' ? t('regranted') : `${t(`field.${field}`)}:`}</span>
            {field !== 'grantedFor' && <Values {...change} />}
          </li>
        );
      })}
    </ul>
  );
}
