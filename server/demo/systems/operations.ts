import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import type { Supply, WorkOrder } from './factory-data';
import type { Records } from './records';

/** One endpoint of a sample service, and so one tool of the demo agent. */
export interface Operation {
  service: 'erp' | 'credit' | 'tax';
  description: string;
  input: z.ZodObject;
  writes?: boolean;
  costPerCall?: number;
  answer(records: Records, args: Record<string, unknown>): object;
}

function one<Row extends object>(records: Records, kind: string, key: unknown): Row {
  const [row] = records.all<Row>(kind, String(key));
  if (!row) throw new HTTPException(404, { message: `Nothing is on record for ${String(key)}.` });
  return row;
}

const id = z.string().min(1).max(40);

const lookUp = (service: Operation['service'], kind: string, key: string, description: string): Operation => ({
  service,
  description,
  input: z.object({ [key]: id }),
  answer: (records, args) => one(records, kind, args[key]),
});

const ordersFor = (records: Records, materialId: unknown) =>
  records.all<NonNullable<Supply['purchaseOrder']>>('purchaseOrder', String(materialId));

function calculateGap(records: Records, { order_id, material_id }: Record<string, unknown>) {
  const order = one<WorkOrder>(records, 'workOrder', order_id);
  const required = order.materials.find((material) => material.material_id === material_id)?.required ?? 0;
  const { available } = one<Supply['inventory']>(records, 'inventory', material_id);
  const arriving = ordersFor(records, material_id)
    .filter(({ po_id }) => one<Supply['delivery']>(records, 'delivery', po_id).arrives <= order.due_date)
    .reduce((sum, { quantity }) => sum + quantity, 0);
  const missing = Math.max(0, required - available - arriving);
  return { order_id, material_id, required, available, arriving, missing, verdict: missing ? 'short' : 'covered' };
}

function createPurchaseOrder(records: Records, { material_id, vendor_id, quantity }: Record<string, unknown>) {
  const key = one<Supply['inventory']>(records, 'inventory', material_id).material_id;
  const po_id = `PO-${key.slice(3)}-N${ordersFor(records, key).length + 1}`;
  const order = { po_id, vendor_id, quantity, state: 'open' };
  records.add('purchaseOrder', key, order);
  records.add('delivery', po_id, { po_id, arrives: '2027-03-08', progress: 'on schedule', remark: '加急' });
  return order;
}

export const OPERATIONS = {
  get_work_order: lookUp('erp', 'workOrder', 'order_id', 'A work order, with its line and the materials it needs.'),
  get_inventory: lookUp('erp', 'inventory', 'material_id', 'The stock of a material.'),
  list_purchase_orders: {
    ...lookUp('erp', 'purchaseOrder', 'material_id', 'The open purchase orders for a material.'),
    answer: (records, { material_id }) => ({ material_id, purchase_orders: ordersFor(records, material_id) }),
  },
  get_vendor_delivery: lookUp('erp', 'delivery', 'po_id', 'When the vendor will deliver a purchase order.'),
  calculate_gap: {
    service: 'erp',
    description: 'How much of a material a work order will lack on its due date.',
    input: z.object({ order_id: id, material_id: id }),
    answer: calculateGap,
  },
  assess_line_risk: lookUp('erp', 'risk', 'line_id', 'How likely a shortage is to stop a production line.'),
  get_line_schedule: lookUp('erp', 'schedule', 'line_id', 'The shifts and the next changeover of a production line.'),
  find_substitutes: lookUp('erp', 'substitutes', 'material_id', 'Approved substitutes for a material.'),
  create_purchase_order: {
    service: 'erp',
    description: 'Places an urgent purchase order.',
    input: z.object({ material_id: id, vendor_id: id, quantity: z.int().min(1) }),
    writes: true,
    answer: createPurchaseOrder,
  },
  get_credit_report: lookUp('credit', 'report', 'company_id', "A company's credit score and grade."),
  search_litigation: lookUp('credit', 'litigation', 'company_id', 'Court cases against a company.'),
  get_ownership: lookUp('credit', 'ownership', 'company_id', 'Who owns a company.'),
  get_payment_history: lookUp('credit', 'payments', 'company_id', 'How late a company pays.'),
  get_group_exposure: lookUp('credit', 'exposure', 'group_id', "What a parent company's whole group owes us."),
  buy_bureau_opinion: {
    ...lookUp('credit', 'bureau', 'company_id', "A rating bureau's opinion. Each call is charged."),
    costPerCall: 4.5,
  },
  get_contract: lookUp('tax', 'contract', 'contract_id', "A contract's terms."),
  list_amendments: lookUp('tax', 'amendments', 'contract_id', 'The amendments to a contract.'),
  run_tax_audit: lookUp('tax', 'audit', 'contract_id', "Compares a contract's tax terms with its invoices."),
  get_invoice: lookUp('tax', 'invoice', 'invoice_id', 'An invoice.'),
  check_taxpayer: lookUp('tax', 'taxpayer', 'taxpayer_id', "A taxpayer's standing with the tax office."),
} satisfies Record<string, Operation>;

export type ToolName = keyof typeof OPERATIONS;

export const operations = Object.entries(OPERATIONS) as [ToolName, Operation][];
