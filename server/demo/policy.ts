import type { PolicyInput } from '@forerun/engine';

const projection = (from: string, path: string, tool: string, argument: string) => ({ from, path, tool, argument });

/** What an operator would declare of these systems before any run. It is stored once, and editable from then on. */
export const DEMO_POLICY = {
  runAhead: 6,
  // "Run 200" keeps about a hundred sessions open at once.
  maxInFlightPerUpstream: 256,
  transitions: [
    { from: 'get_work_order', to: 'get_inventory', probability: 0.88 },
    { from: 'get_inventory', to: 'list_purchase_orders', probability: 0.76 },
    { from: 'list_purchase_orders', to: 'get_vendor_delivery', probability: 0.82 },
    { from: 'get_credit_report', to: 'search_litigation', probability: 0.867 },
    { from: 'get_credit_report', to: 'get_ownership', probability: 0.867 },
    { from: 'get_contract', to: 'run_tax_audit', probability: 0.79 },
  ],
  projections: [
    projection('get_work_order', "$.materials[?@.supply == 'watch'].material_id", 'get_inventory', 'material_id'),
    projection('get_inventory', '$.material_id', 'list_purchase_orders', 'material_id'),
    projection('list_purchase_orders', '$.purchase_orders[*].po_id', 'get_vendor_delivery', 'po_id'),
    projection('get_credit_report', '$.company_id', 'search_litigation', 'company_id'),
    projection('get_credit_report', '$.company_id', 'get_ownership', 'company_id'),
    projection('get_contract', '$.contract_id', 'run_tax_audit', 'contract_id'),
  ],
} satisfies PolicyInput;
