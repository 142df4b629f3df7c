import { useQuery } from '@tanstack/react-query';
import { usePathname, useRouter } from 'next/navigation';
import { useProject, useTRPC } from '@/components/api';
import { withProject } from '@/components/api/project';
import { useT } from '@/components/i18n';
import { Select } from '@/components/ui';
import { messages } from './messages';

export function ProjectSwitcher() {
  const t = useT(messages);
  const router = useRouter();
  const path = usePathname();
  const projectId = useProject();
  const { data: projects = [] } = useQuery(useTRPC().access.projects.queryOptions());
  const options = projects.map(({ id, name }) => ({ value: id, label: name }));
  if (!projects.some(({ id }) => id === projectId)) options.push({ value: projectId, label: projectId });
  // Filters name one project's tools and sessions, so they stay behind; and the race belongs to the demo alone.
  const open = (project: string) => router.push(withProject(path === '/' ? '/overview' : path, { project }));
  return (
    <Select aria-label={t('project')} value={projectId} options={options} onChange={open} className="w-32 sm:w-44" />
  );
}
