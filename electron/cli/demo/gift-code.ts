// What the parts of the demo's plan write, in the plan's order. It is the same in both languages.
import type { Files } from './shop-code.ts';

export const giftCode: Files[] = [
  {
    'src/boxes/box.js': `export const sizes = { small: 3, large: 6 };

export function packBox(size, loaves) {
  if (loaves.length > sizes[size]) throw new Error(\`A \${size} box holds \${sizes[size]} loaves\`);
  return { size, loaves };
}
`,
  },
  {
    'src/boxes/card.js': `const longestGreeting = 140;

export function greetingCard(text) {
  return text.trim().slice(0, longestGreeting);
}
`,
  },
  {
    'src/boxes/price.js': `const boxCents = { small: 200, large: 350 };

export function boxPrice({ size, loaves }) {
  return loaves.reduce((sum, { cents }) => sum + cents, boxCents[size]);
}
`,
  },
  {
    'src/boxes/allergens.js': `import { recipes } from '../recipes.js';

export function allergensOf({ loaves }) {
  return [...new Set(loaves.flatMap(({ name }) => recipes[name].allergens))].sort();
}
`,
  },
  {
    'src/boxes/checkout.js': `import { placeOrder } from '../orders.js';
import { greetingCard } from './card.js';
import { boxPrice } from './price.js';

export function orderBox(customer, box, greeting) {
  return placeOrder(customer, [{ cents: boxPrice(box), count: 1, card: greetingCard(greeting) }]);
}
`,
  },
];
