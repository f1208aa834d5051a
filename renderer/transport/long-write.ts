import type { UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { Input, OperationName, Reply } from '#shared/operations/index.ts';
import { call } from './call.ts';
import { useAct } from './queries.ts';
import { transport } from './transport.ts';

export type LongWrite<Name extends OperationName> = UseMutationResult<Reply<Name>, Error, Input<Name>> & {
  progress: { done: number; total: number };
};

/** A write that follows the progress which the core reports for it. */
export function useLongWrite<Name extends OperationName>(operation: Name): LongWrite<Name> {
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const write = useAct((input: Input<Name>) => {
    const key = crypto.randomUUID();
    setProgress({ done: 0, total: 0 });
    const stop = transport.listen(
      (heard) => heard.type === 'progress' && heard.call === key && setProgress(heard),
    );
    return call(operation, input, key).finally(stop);
  });
  return { ...write, progress };
}
