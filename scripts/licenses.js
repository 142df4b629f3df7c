import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^[^\0]*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)(\.md|\.txt|-\w+)?$/i.test(file));
  return [`# ${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}

/**
 * Writes the licence of every bundled package beside the bundle.
 * @returns {import('tsdown').Rolldown.Plugin}
 */
export const licenses = () => ({
  name: 'licenses',
  generateBundle() {
    const folders = new Set([...this.getModuleIds()].flatMap((id) => PACKAGE_FOLDER.exec(id) ?? []));
    this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: [...folders].sort().map(noticeOf).join('\n\n') });
  },
});
