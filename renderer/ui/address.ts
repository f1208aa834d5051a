import { navigate, useSearch } from 'wouter/use-browser-location';

/** A place is its address: `screen`, `item`, and whatever else that screen lets the owner choose. */
export type Address = Record<string, string | undefined>;

function addressIn(search: string): Address {
  return Object.fromEntries(new URLSearchParams(search));
}

export function useAddress(): Address {
  return addressIn(useSearch());
}

/** Not the one that was rendered, so that two changes in one event add up. */
export function presentAddress(): Address {
  return addressIn(location.search);
}

/** With `replace`, Back does not stop at the place that is left. */
export function visit(address: Address, { replace = false } = {}): void {
  const given = Object.entries(address).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const search = `?${new URLSearchParams(given).toString()}`;
  if (search !== location.search) navigate(search, { replace });
}

export function amendAddress(changes: Address): void {
  visit({ ...presentAddress(), ...changes }, { replace: true });
}

/** For each choice, the values that it may take, its default first; or `''` for any text. */
type Offers = Record<string, '' | readonly string[]>;
export type Chosen<Offered extends Offers> = {
  -readonly [Name in keyof Offered]: Offered[Name] extends readonly (infer Value)[] ? Value : string;
};

/** A screen's filters and views, kept in its address. A value that is not on offer reads as the default. */
export function useChoices<const Offered extends Offers>(
  offers: Offered,
): [Chosen<Offered>, (changes: Partial<Chosen<Offered>>) => void] {
  const address = useAddress();
  const chosen = Object.entries(offers).map(([name, offer]) => {
    const value = address[name] ?? '';
    return [name, offer === '' || offer.includes(value) ? value : offer[0]];
  });
  return [Object.fromEntries(chosen) as Chosen<Offered>, (changes) => amendAddress(changes as Address)];
}

/** Each tab is a place of its own, with its own selection, and Back returns to the one before. */
export function useTab<const Tab extends string>(
  tabs: readonly Tab[],
): [Tab, (tab: Tab, item?: string) => void] {
  const { tab } = useAddress();
  return [
    tabs.find((each) => each === tab) ?? (tabs[0] as Tab),
    (chosen, item) => visit({ ...presentAddress(), tab: chosen, item }),
  ];
}
