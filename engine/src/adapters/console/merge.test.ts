import { expect, it } from 'vitest';
import { declarationOf, parsePolicy, resolveSettings } from '../../index';
import { mergePolicies } from './merge';

const tool = declarationOf({ name: 'find', handler() {} });
const merged = (own, operators) => parsePolicy(mergePolicies(parsePolicy(own), operators));

it("keeps the code's settings where operators have set none", () => {
  const policy = merged({ threshold: 0.4, maxAgeMs: 1, stopped: true }, { maxAgeMs: 2, stopped: false });
  expect(policy).toMatchObject({ threshold: 0.4, maxAgeMs: 2, stopped: true });
});

it("lets an operator's transition replace the code's for the same pair", () => {
  const [ab, ac] = ['b', 'c'].map((to) => ({ from: 'a', to, probability: 0.5 }));
  const changed = { ...ab, probability: 0.9 };
  expect(merged({ transitions: [ab, ac] }, { transitions: [changed] }).transitions).toEqual([ac, changed]);
});

it("does not revive the code's lapsed permission under an operator's new one", () => {
  const own = { tools: { find: { readOnly: true, allowSpeculative: true, grantedFor: 'old' } } };
  const policy = merged(own, { tools: { find: { readOnly: true, grantedFor: tool.identity } } });
  expect(resolveSettings(tool, policy)).toMatchObject({ readOnly: true, allowSpeculative: false });
});
