/** For a pure function of a text. It forgets everything when it is full, which bounds its memory. */
export function memoised<Result>(compute: (text: string) => Result, most = 20_000): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    if (!known.has(text)) {
      if (known.size >= most) known.clear();
      known.set(text, compute(text));
    }
    return known.get(text) as Result;
  };
}
