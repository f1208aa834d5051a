import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Ticks } from '#renderer/code/diff/model.ts';
import { call } from '#renderer/transport/call.ts';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { Reviewed } from './model.ts';

/** A tick shows at once, and holds until the core's own list says the same or the write fails. */
export function useTicks({ work: { id }, review: { read, upTo } }: Reviewed): Ticks {
  const { t } = useTranslation();
  const [ahead, setAhead] = useState<[path: string, isTicked: boolean][]>([]);
  const stored = new Set(read);
  const unconfirmed = ahead.filter(([path, isTicked]) => stored.has(path) !== isTicked);
  if (unconfirmed.length < ahead.length) setAhead(unconfirmed);
  const wished = new Map(unconfirmed);

  async function tick(path: string, isTicked: boolean): Promise<void> {
    setAhead([...wished.set(path, isTicked)]);
    await call('review.code', { id, paths: [path], upTo, undo: !isTicked }).catch((thrown: unknown) => {
      setAhead((all) => all.filter(([other]) => other !== path));
      throw thrown;
    });
  }
  return {
    label: t('review.read'),
    folds: true,
    isTicked: ({ path }) => wished.get(path) ?? stored.has(path),
    onTick: ({ path }, isTicked) => reportFailure(tick(path, isTicked)),
  };
}
