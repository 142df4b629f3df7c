import { dayOf, diceOf, times } from '../dice';

export const WORK_ORDERS = 400;

const PRODUCTS = ['Heat pump HP-12', '变频空调外机', 'Cargo bike motor', '储能逆变器 5kW', 'Dosing pump', '工业除湿机'];
const PARTS = [
  'Copper coil',
  '铝制散热片',
  'Rotor magnet',
  '密封圈',
  'Control board',
  '电解电容',
  'Cable loom',
  '不锈钢阀体',
];
const VENDORS = [
  '苏州恒岳精密',
  'Norrvik Metall',
  '东莞启澜电子',
  'Talbrück Dichtungen',
  '宁波海砚机电',
  'Ardley Castings',
];

export const workOrderId = (index: number) => `WO-${52_100 + index * 3}`;

/** Each work order has materials of its own, one of which planning has flagged. */
export function workOrder(index: number) {
  const dice = diceOf(`work order ${index}`);
  const flagged = dice.between('flagged', 0, 2);
  return {
    order_id: workOrderId(index),
    product: dice.pick('product', PRODUCTS),
    line_id: `LINE-${dice.between('line', 1, 12)}`,
    due_date: dayOf(dice.between('due', 10, 24)),
    materials: times(3, (place) => ({
      material_id: `PT-${30_000 + index * 21 + place * 7}`,
      name: dice.pick(`part ${place}`, PARTS),
      required: dice.between(`required ${place}`, 8, 60) * 10,
      supply: place === flagged ? 'watch' : 'routine',
    })),
  };
}

export function supplyOf({ material_id, name, required }: WorkOrder['materials'][number]) {
  const dice = diceOf(material_id);
  const share = dice.chance('short', 0.86) ? dice.between('share', 10, 60) : dice.between('share', 110, 180);
  const vendor = dice.between('vendor', 0, VENDORS.length - 1);
  const vendor_id = `VN-${410 + vendor}`;
  const po_id = `PO-${material_id.slice(3)}-${dice.between('po', 11, 99)}`;
  const quantity = Math.round((required * dice.between('ordered', 30, 110)) / 100);
  const late = dice.chance('late', 0.45);
  return {
    inventory: {
      material_id,
      name,
      warehouse: dice.pick('warehouse', ['昆山一号仓', 'Main store', '保税仓 B']),
      available: Math.round((required * share) / 100),
      level: share < 100 ? 'low' : 'ample',
      preferred_vendor_id: vendor_id,
    },
    purchaseOrder: dice.chance('ordered at all', 0.9) ? { po_id, vendor_id, quantity, state: 'open' } : undefined,
    delivery: {
      po_id,
      vendor: VENDORS[vendor],
      arrives: dayOf(late ? dice.between('day', 25, 40) : dice.between('day', 2, 9)),
      progress: late ? 'delayed' : 'on schedule',
      remark: late ? dice.pick('remark', ['模具维修，交期顺延', 'Held at customs']) : '已排产',
    },
    substitutes: {
      material_id,
      substitutes: times(dice.between('substitutes', 0, 2), (place) => ({
        material_id: `ALT-${material_id.slice(3)}${place}`,
        available: dice.between(`substitute ${place}`, 0, 400),
      })),
    },
  };
}

export function line(number: number) {
  const dice = diceOf(`line ${number}`);
  const load_percent = dice.between('load', 62, 99);
  const line_id = `LINE-${number}`;
  return {
    schedule: { line_id, shifts: dice.between('shifts', 1, 3), next_changeover: dayOf(dice.between('day', 1, 14)) },
    risk: { line_id, load_percent, stoppage_risk: load_percent > 80 ? 'high' : 'moderate' },
  };
}

export type WorkOrder = ReturnType<typeof workOrder>;
export type Supply = ReturnType<typeof supplyOf>;
export type LineRisk = ReturnType<typeof line>['risk'];
