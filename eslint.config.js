import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Imports run one way: app → components, app → server → engine. */
const forbid = (files, ...patterns) => ({
  files,
  ignores: ['**/*.test.*'],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});
const folder = (names) => `^(@/|(\\.\\./)+)(${names})(/|$)`;
const engineInternals = { regex: 'engine/src', message: 'Import @forerun/engine.' };
const hostLibraries = { regex: '^(next|react|@prisma|@/)', message: 'The engine knows no Next, React or Prisma.' };

export default defineConfig(
  globalIgnores([
    '**/dist',
    '**/generated',
    '.next',
    'out',
    '.forerun',
    'next-env.d.ts',
    'test-results',
    'playwright-report',
  ]),
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      // An async function with no await still turns a throw into a rejection, which is often the point.
      '@typescript-eslint/require-await': 'off',
    },
  },
  {
    files: ['**/*.test.*', 'tests/**', '**/*.{js,mjs}', 'engine/*.ts'],
    extends: [typescript.configs.disableTypeChecked],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly', fetch: 'readonly' } },
    rules: { '@typescript-eslint/no-explicit-any': 'off' },
  },
  { files: ['{app,components}/**'], extends: [hooks.configs.flat.recommended] },
  forbid(['engine/src/**'], hostLibraries, {
    regex: folder('app|components|server'),
    message: 'The engine stands alone.',
  }),
  forbid(['engine/src/adapters/*/*'], hostLibraries, {
    regex: '^\\.\\./\\.\\./(?!index$)',
    message: 'Adapters use the public API only.',
  }),
  forbid(['server/**'], engineInternals, { regex: folder('app|components'), message: 'The server knows no screens.' }),
  forbid(
    ['components/**'],
    engineInternals,
    { regex: folder('app'), message: 'Components know no routes.' },
    { regex: folder('server'), allowTypeImports: true, message: "Components know the server by its router's type." },
    {
      regex: '^@forerun/engine(?!/events$)',
      allowTypeImports: true,
      message: 'A browser loads @forerun/engine/events.',
    },
  ),
);
