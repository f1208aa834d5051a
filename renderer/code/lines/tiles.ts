export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Divides a box among items, the heaviest first, by their weights. Each cut is across the longer side. */
export function tilesOf<Item>(
  items: Item[],
  weightOf: (item: Item) => number,
  box: Box,
): (Box & { item: Item })[] {
  if (items.length <= 1) return items.map((item) => ({ ...box, item }));
  const weights = items.map(weightOf);
  const total = weights.reduce((sum, weight) => sum + weight);
  let [count, taken] = [1, weights[0] ?? 0];
  while (count < items.length - 1 && taken + (weights[count] ?? 0) / 2 < total / 2)
    taken += weights[count++] ?? 0;

  const [start, side] = box.width > box.height ? (['left', 'width'] as const) : (['top', 'height'] as const);
  const cut = (box[side] * taken) / total;
  return [
    ...tilesOf(items.slice(0, count), weightOf, { ...box, [side]: cut }),
    ...tilesOf(items.slice(count), weightOf, { ...box, [start]: box[start] + cut, [side]: box[side] - cut }),
  ];
}
