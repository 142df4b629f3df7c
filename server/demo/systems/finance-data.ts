import { dayOf, diceOf, times } from '../dice';

export const COMPANIES = 300;
export const CONTRACTS = 300;

const NAMES = ['杭州澄屿', 'Brindlewood', '成都锦砾', 'Kestrel Bay', '青岛远汐', 'Oakhollow', '深圳岚序', 'Veldmark'];
const TRADES = {
  zh: ['物流有限公司', '食品有限公司', '新材料股份有限公司'],
  en: [' Freight Ltd', ' Foods Ltd', ' Polymers plc'],
};

export const companyId = (index: number) => `CO-${7100 + index * 7}`;
export const contractId = (index: number) => `HT-2027-${1200 + index * 3}`;

export function company(index: number) {
  const dice = diceOf(`company ${index}`);
  const company_id = companyId(index);
  const stem = dice.pick('name', NAMES);
  const name = stem + dice.pick('trade', /^\w/.test(stem) ? TRADES.en : TRADES.zh);
  const score = dice.between('score', 480, 820);
  const parent_id = companyId((index + dice.between('parent', 1, COMPANIES - 1)) % COMPANIES);
  const cases = times(dice.pick('cases', [0, 0, 1, 2]), (place) => ({
    case_no: `CV-${index}-${place + 1}`,
    matter: dice.pick(`matter ${place}`, ['买卖合同纠纷', 'Unpaid freight', '劳动争议']),
    claim: dice.between(`claim ${place}`, 2, 90) * 10_000,
  }));
  return {
    report: { company_id, name, score, grade: score > 700 ? 'A' : score > 580 ? 'B' : 'C' },
    litigation: { company_id, cases },
    ownership: dice.chance('owned', 0.7)
      ? { company_id, structure: 'subsidiary', parent_id, parent_share_percent: dice.between('share', 51, 100) }
      : { company_id, structure: 'independent' },
    payments: { company_id, average_days_late: dice.between('late', 0, 40) },
    exposure: { group_id: company_id, outstanding: dice.between('outstanding', 5, 400) * 10_000 },
    bureau: { company_id, default_probability_percent: dice.between('default', 1, 19), 备注: '付费查询' },
  };
}

export function contract(index: number) {
  const dice = diceOf(`contract ${index}`);
  const contract_id = contractId(index);
  const taxpayer_id = `TX-${88_000 + index * 11}`;
  const invoice_id = `FP-${640_000 + index * 13}`;
  const amount = dice.between('amount', 4, 300) * 5000;
  const rate = dice.pick('rate', [6, 9, 13]);
  const mismatch = dice.chance('mismatch', 0.8);
  return {
    contract: {
      contract_id,
      title: dice.pick('title', ['设备采购合同', 'Warehouse services', '技术服务协议', 'Haulage framework']),
      taxpayer_id,
      amount,
      tax_rate_percent: rate,
      signed: dayOf(-dice.between('signed', 5, 50)),
    },
    amendments: {
      contract_id,
      amendments: times(dice.between('amendments', 0, 2), (place) => `补充协议 ${place + 1}`),
    },
    audit: mismatch
      ? { contract_id, finding: 'rate mismatch', invoice_id }
      : { contract_id, finding: 'none', 说明: '票面与合同一致' },
    invoice: { invoice_id, taxpayer_id, amount, tax_rate_percent: rate === 13 ? 9 : 13 },
    taxpayer: { taxpayer_id, standing: dice.pick('standing', ['正常', '正常', '正常', '异常']) },
  };
}

export type Company = ReturnType<typeof company>;
export type Contract = ReturnType<typeof contract>;
