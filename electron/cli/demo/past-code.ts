import type { Files } from './shop-code.ts';

// What the owner and the agents wrote in the weeks before the demo begins. It is the same in both languages.

export const ovens: Files = {
  'src/kitchen/ovens.js': `const ovens = [
  { name: 'Tycho', trays: 6, hottest: 260 },
  { name: 'Kepler', trays: 4, hottest: 300 },
  { name: 'Little Clavius', trays: 2, hottest: 220 },
];

export function ovenFor({ degrees, trays }) {
  const oven = ovens.find((each) => each.hottest >= degrees && each.trays >= trays);
  if (!oven) throw new Error(\`No oven takes \${trays} trays at \${degrees} degrees\`);
  return oven;
}

export function traysInAll() {
  return ovens.reduce((sum, { trays }) => sum + trays, 0);
}
`,
  'src/kitchen/shifts.js': `const shifts = [
  { name: 'dough', from: 22, to: 2 },
  { name: 'ovens', from: 2, to: 6 },
  { name: 'baskets', from: 6, to: 9 },
];

export function shiftAt(hour) {
  const isDuring = ({ from, to }) => (from < to ? hour >= from && hour < to : hour >= from || hour < to);
  return shifts.find(isDuring)?.name ?? 'rest';
}
`,
};

const routes = (byHand = ''): string => `export const craters = {
  copernicus: { east: -20, north: 10 },
  plato: { east: -9, north: 52 },
  tycho: { east: -11, north: -43 },${byHand}
};

export function distance(from, to) {
  return Math.hypot(from.east - to.east, from.north - to.north);
}

export function routeThrough(names) {
  const left = new Set(names);
  const route = [];
  let here = { east: 0, north: 0 };
  while (left.size > 0) {
    const [next] = [...left].sort((a, b) => distance(here, craters[a]) - distance(here, craters[b]));
    route.push(next);
    left.delete(next);
    here = craters[next];
  }
  return route;
}
`;

export const nearestFirst: Files = { 'src/delivery/routes.js': routes() };
export const moreCraters: Files = {
  'src/delivery/routes.js': routes(
    '\n  // The night shift there orders rye only.\n  clavius: { east: -14, north: -58 },',
  ),
};

export const rover: Files = {
  'src/delivery/rover.js': `import { craters, distance } from './routes.js';

const chargePerDegree = 0.6;
const reserve = 15;

export function chargeFor(route) {
  const stops = [{ east: 0, north: 0 }, ...route.map((name) => craters[name])];
  return stops.reduce((sum, stop, at) => sum + distance(stop, stops[at + 1] ?? stops[0]) * chargePerDegree, 0);
}

export function canLeave(route, charge) {
  return charge - chargeFor(route) >= reserve;
}
`,
};

const tax = (rounding: string): string => `const rates = { bread: 4, pastry: 10, delivery: 21 };

export function taxCents({ kind, cents, count }) {
  const rate = rates[kind] ?? rates.delivery;
  return ${rounding};
}

export function taxOfOrder({ items }) {
  return items.reduce((sum, item) => sum + taxCents(item), 0);
}
`;

export const receipts: Files = {
  'src/payments/tax.js': tax('Math.round((cents * count * rate) / 100)'),
  'src/payments/receipt.js': `import { totalCents } from '../orders.js';
import { taxOfOrder } from './tax.js';

const money = (cents) => (cents / 100).toFixed(2);

export function receiptOf(order) {
  const lines = order.items.map(({ name, cents, count }) => \`\${count} x \${name}  \${money(cents * count)}\`);
  const tax = taxOfOrder(order);
  return [...lines, \`Tax  \${money(tax)}\`, \`Total  \${money(totalCents(order) + tax)}\`].join('\\n');
}
`,
};

export const taxByTheLoaf: Files = { 'src/payments/tax.js': tax('count * Math.round((cents * rate) / 100)') };
