import type { Dice } from '../dice';
import { WORK_ORDERS, workOrderId, type LineRisk, type Supply, type WorkOrder } from '../systems/factory-data';
import { call, type Job, type Script } from './job';

const orderOf = (dice: Dice) => workOrderId(dice.between('subject', 0, WORK_ORDERS - 1));

function* script(dice: Dice): Script {
  const order_id = orderOf(dice);
  const { line_id, materials } = yield* call<WorkOrder>('get_work_order', { order_id });
  if (dice.chance('schedule first', 0.06)) yield* call('get_line_schedule', { line_id });

  const supply = dice.chance('another material', 0.07) ? 'routine' : 'watch';
  const { material_id, name } = dice.pick(
    'material',
    materials.filter((material) => material.supply === supply),
  );
  const stock = yield* call<Supply['inventory']>('get_inventory', { material_id });
  if (stock.level === 'ample') return `${order_id} can go ahead: ${stock.available} of ${name} are in stock.`;
  if (dice.chance('substitutes', 0.08)) yield* call('find_substitutes', { material_id });

  const open = yield* call<{ purchase_orders: { po_id: string }[] }>('list_purchase_orders', { material_id });
  for (const { po_id } of open.purchase_orders) {
    if (dice.chance('ask the vendor', 0.92)) yield* call('get_vendor_delivery', { po_id });
  }

  const { missing } = yield* call<{ missing: number }>('calculate_gap', { order_id, material_id });
  if (!missing) return `${order_id} can go ahead: stock of ${name} is low, but a delivery covers it in time.`;

  const { stoppage_risk } = yield* call<LineRisk>('assess_line_risk', { line_id });
  const finding = `${order_id} will be ${missing} short of ${name}, and the risk to ${line_id} is ${stoppage_risk}.`;
  if (stoppage_risk !== 'high') return `${finding} I would wait for the next planning run.`;

  const purchase = { material_id, vendor_id: stock.preferred_vendor_id, quantity: missing };
  const { po_id } = yield* call<{ po_id: string }>('create_purchase_order', purchase);
  return `${finding} I have placed ${po_id} for the difference.`;
}

export const shortage: Job = {
  tools: [
    'get_work_order',
    'get_inventory',
    'list_purchase_orders',
    'get_vendor_delivery',
    'calculate_gap',
    'assess_line_risk',
    'get_line_schedule',
    'find_substitutes',
    'create_purchase_order',
  ],
  showcaseSeed: 208,
  prompt: (dice) =>
    dice.pick('wording', [
      `Will work order ${orderOf(dice)} run short of anything? Order more if the line is at risk.`,
      `Check the materials for ${orderOf(dice)}, and cover any gap that could stop the line.`,
      `请检查工单 ${orderOf(dice)} 是否缺料，如有停线风险请补单。`,
    ]),
  script,
};
