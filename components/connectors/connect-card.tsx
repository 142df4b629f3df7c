import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useHref } from '@/components/api';
import { useT } from '@/components/i18n';
import { ButtonLink, Card, CodeBlock, Tabs } from '@/components/ui';
import { messages } from './messages';

const ROUTES = ['mcp', 'stdio', 'api'] as const;

const clientConfig = (server: object) => JSON.stringify({ mcpServers: { forerun: server } }, null, 2);

const snippetsFor = (origin: string) => ({
  mcp: clientConfig({ type: 'http', url: `${origin}/mcp`, headers: { Authorization: 'Bearer KEY' } }),
  stdio: 'forerun mcp --speculate read_text_file,list_directory -- npx -y @modelcontextprotocol/server-filesystem .',
  api: [
    `curl -X POST ${origin}/v1/sessions -H "Authorization: Bearer $KEY"`,
    `curl ${origin}/v1/sessions/$ID/call -H "Authorization: Bearer $KEY" \\`,
    `  -d '{"tool": "get_order", "arguments": {"order_id": "1042"}}'`,
    `curl ${origin}/v1/openapi.json`,
  ].join('\n'),
});

export function ConnectCard() {
  const [t, href] = [useT(messages), useHref()];
  const [route, setRoute] = useQueryState('route', parseAsStringLiteral(ROUTES).withDefault('mcp'));
  const snippets = snippetsFor(window.location.origin);
  const tabs = ROUTES.map((value) => ({
    value,
    label: t(`route.${value}`),
    content: <CodeBlock text={snippets[value]} />,
  }));
  return (
    <Card
      title={t('connect')}
      description={t('connectHelp')}
      actions={
        <ButtonLink size="sm" href={href('/access')}>
          {t('keys')}
        </ButtonLink>
      }
    >
      <Tabs label={t('connect')} value={route} onChange={(next) => void setRoute(next)} tabs={tabs} />
    </Card>
  );
}
