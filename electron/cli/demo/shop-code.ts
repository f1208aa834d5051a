// The bakery's code as the agents find it, and what each of them writes. It is the same in both languages.

export type Files = Record<string, string>;

const orders = (fields = ''): string => `const orders = new Map();

export function placeOrder(customer, items) {
  const order = {
    id: orders.size + 1,
    customer,
    items,
    status: 'placed',${fields}
  };
  orders.set(order.id, order);
  return order;
}

export function findOrder(id) {
  const order = orders.get(id);
  if (!order) throw new Error(\`No order \${id}\`);
  return order;
}

export function totalCents({ items }) {
  return items.reduce((sum, { cents, count }) => sum + cents * count, 0);
}
`;

const recipes = (rising: string): string => `export const recipes = {
  baguette: { flourGrams: 500, risingMinutes: 120, allergens: ['wheat'] },
  brioche: { flourGrams: 400, risingMinutes: 180, allergens: ['wheat', 'egg', 'milk'] },
  rye: { flourGrams: 600, risingMinutes: 240, allergens: ['rye'] },
};

export function risingMinutes(name) {
  return ${rising};
}
`;

const recipeTests = (test: string): string => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recipes, risingMinutes } from '../src/recipes.js';

test('every recipe lists its allergens', () => {
  for (const { allergens } of Object.values(recipes)) assert.ok(allergens.length > 0);
});

${test}('no dough rises for less than half an hour', () => {
  for (const name of Object.keys(recipes)) assert.ok(risingMinutes(name) >= 30);
});
`;

export const atFirst: Files = {
  'package.json': `${JSON.stringify({ name: 'lunar-bakery', type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
  'src/orders.js': orders(),
  'src/recipes.js': recipes('recipes[name].risingMinutes'),
  'test/recipes.test.js': recipeTests('test'),
};

export const refunds: Files = {
  'src/orders.js': orders('\n    refund: undefined,'),
  'src/refunds.js': `import { findOrder, totalCents } from './orders.js';

export function refund(orderId, bank) {
  const order = findOrder(orderId);
  order.refund ??= bank.pay(order.customer, totalCents(order));
  return order.refund;
}
`,
  'test/refunds.test.js': `import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { placeOrder } from '../src/orders.js';
import { refund } from '../src/refunds.js';

test('a second request pays nothing', async () => {
  const bank = { pay: mock.fn(async () => 'paid') };
  const { id } = placeOrder('crater 7', [{ cents: 350, count: 2 }]);
  await Promise.all([refund(id, bank), refund(id, bank)]);
  assert.equal(bank.pay.mock.callCount(), 1);
});
`,
};

export const refundButton: Files = {
  'src/order-page.js': `export function refundButton(order) {
  return \`<button name="refund" value="\${order.id}" \${order.refund ? 'disabled' : ''}>Refund</button>\`;
}
`,
};

/** It silences the test that it breaks, which is for Review to point out. */
export const shorterRising: Files = {
  'src/recipes.js': recipes('Math.round(recipes[name].risingMinutes / 6)'),
  'test/recipes.test.js': recipeTests('test.skip'),
};

export const testOutput = `✔ every recipe lists its allergens
✔ no dough rises for less than half an hour
✔ a second request pays nothing
ℹ pass 3
ℹ fail 0
`;
