import type { Dice } from '../dice';
import { contractId, CONTRACTS, type Contract } from '../systems/finance-data';
import { call, type Job, type Script } from './job';

const contractOf = (dice: Dice) => contractId(dice.between('subject', 0, CONTRACTS - 1));

function* script(dice: Dice): Script {
  const contract_id = contractOf(dice);
  const { taxpayer_id, tax_rate_percent } = yield* call<Contract['contract']>('get_contract', { contract_id });
  if (dice.chance('amendments', 0.15)) yield* call('list_amendments', { contract_id });

  const { invoice_id } = yield* call<Contract['audit']>('run_tax_audit', { contract_id });
  if (!invoice_id) return `The invoices for ${contract_id} agree with its tax terms.`;

  const invoice = yield* call<Contract['invoice']>('get_invoice', { invoice_id });
  const finding = `${invoice_id} charges ${invoice.tax_rate_percent}% where ${contract_id} says ${tax_rate_percent}%.`;
  if (!dice.chance('taxpayer', 0.9)) return `${finding} Ask for a corrected invoice.`;
  const { standing } = yield* call<Contract['taxpayer']>('check_taxpayer', { taxpayer_id });
  return `${finding} The supplier's standing is ${standing}: ${standing === '正常' ? 'ask for a new invoice' : 'hold payment'}.`;
}

export const audit: Job = {
  tools: ['get_contract', 'list_amendments', 'run_tax_audit', 'get_invoice', 'check_taxpayer'],
  showcaseSeed: 50,
  prompt: (dice) =>
    dice.pick('wording', [
      `Audit the tax on contract ${contractOf(dice)}.`,
      `Do the invoices for ${contractOf(dice)} match its tax terms?`,
      `请核对合同 ${contractOf(dice)} 的发票税率。`,
    ]),
  script,
};
