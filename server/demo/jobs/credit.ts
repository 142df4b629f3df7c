import type { Dice } from '../dice';
import { COMPANIES, companyId, type Company } from '../systems/finance-data';
import { call, type Job, type Script } from './job';

const companyOf = (dice: Dice) => companyId(dice.between('subject', 0, COMPANIES - 1));

function* script(dice: Dice): Script {
  const args = { company_id: companyOf(dice) };
  const { name, grade } = yield* call<Company['report']>('get_credit_report', args);
  if (dice.chance('payments only', 0.06)) {
    const { average_days_late } = yield* call<Company['payments']>('get_payment_history', args);
    return `${name} is graded ${grade}, and pays ${average_days_late} days late on average.`;
  }

  const [{ cases }, { parent_id }] = (yield [
    { tool: 'search_litigation', args },
    { tool: 'get_ownership', args },
  ]) as [Company['litigation'], Company['ownership']];
  if (parent_id && dice.chance('group', 0.88)) yield* call('get_group_exposure', { group_id: parent_id });

  const finding = `${name} is graded ${grade}. Open court cases: ${cases.length}.`;
  if (grade === 'A' && !cases.length) return `${finding} Normal terms are fine.`;
  const { default_probability_percent: risk } = yield* call<Company['bureau']>('buy_bureau_opinion', args);
  return `${finding} The bureau puts default at ${risk}%, so ${risk > 10 ? 'ask for prepayment' : '30 days is fine'}.`;
}

export const credit: Job = {
  tools: [
    'get_credit_report',
    'search_litigation',
    'get_ownership',
    'get_payment_history',
    'get_group_exposure',
    'buy_bureau_opinion',
  ],
  showcaseSeed: 51,
  prompt: (dice) =>
    dice.pick('wording', [
      `Can we give ${companyOf(dice)} credit terms?`,
      `Run a credit check on customer ${companyOf(dice)}.`,
      `请评估客户 ${companyOf(dice)} 的信用状况。`,
    ]),
  script,
};
