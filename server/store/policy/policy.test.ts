import { declarationOf, parsePolicy, resolveSettings, type Tool } from '@forerun/engine';
import * as fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { describeDatabases, openTestDb } from '../../../tests/support';
import { createToolsStore } from '../tools';
import { createPolicyStore } from './index';

const declare = (name: string, more: Partial<Tool> = {}) => declarationOf({ name, handler() {}, ...more });
const read = declare('read', { readOnly: true, allowSpeculative: true });
const write = declare('write', { readOnly: false });
const unsaid = declare('unsaid', { allowSpeculative: true });
const moved = declare('unsaid', { allowSpeculative: true, binding: 'https://elsewhere.example.com' });
const [ann, bob] = [{ actor: 'ann@example.com' }, { actor: 'bob@example.com' }];

describeDatabases('stored policy', (dialect) => {
  let db, policy: ReturnType<typeof createPolicyStore>, tools: ReturnType<typeof createToolsStore>;
  let [project, count] = ['', 0];
  const begin = () => tools.register((project = `project-${count++}`), 'code', [read, write, unsaid]);
  const stored = async () => (await policy.get(project)).policy;
  const stateOf = async (tool) => resolveSettings(tool, parsePolicy(await stored()));
  const decide = (tool, flag, value) =>
    policy.decide(project, { ...ann, tool: tool.name, identity: tool.identity, flag, value });
  const importing = (document) => policy.apply(project, ann, { action: 'import', document });
  const permit = async (tool) => (await decide(tool, 'readOnly', true), decide(tool, 'allowSpeculative', true));

  beforeAll(async () => {
    db = await openTestDb(dialect);
    [policy, tools] = [createPolicyStore(db), createToolsStore(db)];
  });
  beforeEach(begin);
  afterAll(() => db.close());

  it('takes two decisions to switch on an undeclared tool, even one whose code allows it', async () => {
    await expect(decide(unsaid, 'allowSpeculative', true)).rejects.toThrow('not read-only');
    await decide(unsaid, 'readOnly', true);
    expect(await stateOf(unsaid)).toMatchObject({ readOnly: true, allowSpeculative: false });
    await decide(unsaid, 'allowSpeculative', true);
    expect((await stored()).tools.unsaid).toEqual({
      readOnly: true,
      allowSpeculative: true,
      grantedFor: unsaid.identity,
    });
  });

  it('cannot override a write declared in code', async () => {
    await expect(decide(write, 'readOnly', true)).rejects.toThrow('cannot override');
    await expect(decide(write, 'allowSpeculative', true)).rejects.toThrow('not read-only');
    expect(await policy.history(project, 10)).toEqual([]);
  });

  it('lets a permission lapse with its tool, and never carries it over', async () => {
    const { version } = await permit(unsaid);
    await tools.register(project, 'code', [moved]);
    expect(await stateOf(moved)).toMatchObject({ lapsed: true, readOnly: false });
    await expect(decide(unsaid, 'readOnly', true)).rejects.toThrow('has changed since you opened it');
    await policy.edit(project, ann, { tools: { unsaid: { maxAgeMs: 5 } } });
    expect(await stateOf(moved)).toMatchObject({ lapsed: true, maxAgeMs: 5 });
    await decide(moved, 'readOnly', true);
    const { withheld } = await policy.apply(project, ann, { action: 'restore', version });
    expect(withheld).toEqual([{ tool: 'unsaid', reason: 'lapsed' }]);
    expect(await stateOf(moved)).toMatchObject({ lapsed: false, readOnly: true, allowSpeculative: false });
  });

  it('does not switch a tool back on by reverting the decision that it writes', async () => {
    const { version } = await decide(read, 'readOnly', false);
    const { withheld } = await policy.apply(project, ann, { action: 'revert', version });
    expect(withheld).toEqual([{ tool: 'read', reason: 'not-read-only' }]);
    expect(await stateOf(read)).toMatchObject({ readOnly: false, allowSpeculative: false });
  });

  it('turns no write into a read, whatever is imported', async () => {
    const flag = fc.constantFrom(true, false, undefined);
    const entry = (tool) =>
      fc.record({
        readOnly: flag,
        allowSpeculative: flag,
        grantedFor: fc.constantFrom(tool.identity, 'old', undefined),
      });
    const later = declare('later');
    const file = fc.record({ read: entry(read), write: entry(write), unsaid: entry(unsaid), later: entry(later) });
    await decide(read, 'readOnly', false);
    const property = fc.asyncProperty(file, async (entries) => {
      await importing({ tools: entries });
      for (const tool of [read, write, unsaid, later]) expect((await stateOf(tool)).readOnly).toBe(false);
      expect(JSON.stringify(await stored())).not.toContain('true');
    });
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });

  it('binds an imported allowance to the tool as it is, and leaves the stop switch alone', async () => {
    await policy.setStopped(project, ann, true);
    await importing({ stopped: false, threshold: 0.5, tools: { read: { allowSpeculative: true } } });
    const granted = { read: { allowSpeculative: true, grantedFor: read.identity } };
    expect(await stored()).toEqual({ stopped: true, threshold: 0.5, tools: granted });
  });

  it('refuses to overwrite what someone else changed, and merges what they did not', async () => {
    await policy.edit(project, { ...ann, baseVersion: 0 }, { threshold: 0.5 });
    await expect(policy.edit(project, { ...bob, baseVersion: 0 }, { threshold: 0.9 })).rejects.toThrow(
      'ann@example.com changed threshold in version 1',
    );
    await policy.edit(project, { ...bob, baseVersion: 0 }, { maxAgeMs: 1 });
    expect(await policy.get(project)).toEqual({ version: 2, policy: { threshold: 0.5, maxAgeMs: 1 } });
  });

  it('loses none of many writes made at once', async () => {
    const names = Array.from({ length: 20 }, (_, index) => `tool ${index}`);
    await Promise.all(names.map((name) => policy.edit(project, ann, { tools: { [name]: { system: name } } })));
    expect(Object.keys((await stored()).tools).sort()).toEqual(names.toSorted());
    expect(await policy.history(project, 50)).toHaveLength(20);
  });

  it('reverts one change and keeps the later ones', async () => {
    await policy.edit(project, ann, { threshold: 0.5 });
    await policy.edit(project, ann, { redaction: { keys: ['电话'] } });
    await policy.apply(project, bob, { action: 'revert', version: 1 });
    expect(await stored()).toEqual({ redaction: { keys: ['电话'] } });
    expect(await policy.history(project, 1)).toMatchObject([
      { version: 3, action: 'revert', actor: bob.actor, changes: [{ path: ['threshold'], before: 0.5 }] },
    ]);
    await policy.edit(project, ann, { redaction: { keys: ['电话', 'email'] } });
    await expect(policy.apply(project, bob, { action: 'revert', version: 2 })).rejects.toThrow('has changed again');
  });

  it('seeds once, under what an operator has set', async () => {
    await policy.edit(project, ann, { threshold: 0.5 });
    await policy.seed(project, { threshold: 0.9, runAhead: 6 });
    expect(await stored()).toEqual({ threshold: 0.5, runAhead: 6 });
    await policy.edit(project, ann, { runAhead: null });
    await policy.seed(project, { threshold: 0.9, runAhead: 6 });
    expect(await stored()).toEqual({ threshold: 0.5 });
  });

  it('names what is wrong with a file, and stores nothing', async () => {
    await expect(importing({ treshold: 0.5 })).rejects.toThrow('treshold');
    await expect(importing({ redaction: { patterns: ['(a)\\1'] } })).rejects.toThrow('redaction.patterns[0]');
    await expect(importing([])).rejects.toThrow('expected object');
    expect((await policy.get(project)).version).toBe(0);
  });
});
