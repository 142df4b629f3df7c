'use client';
import { createSerializer, parseAsString, useQueryState } from 'nuqs';

export const DEMO_PROJECT = 'demo';

const project = parseAsString.withDefault(DEMO_PROJECT);

export const withProject = createSerializer({ project });

/** The id of the project in the URL. */
export const useProject = () => useQueryState('project', project)[0];

/** Makes links that stay in the present project. */
export function useHref() {
  const projectId = useProject();
  return (path: string) => withProject(path, { project: projectId });
}
