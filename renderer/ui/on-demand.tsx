import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ComponentType, ReactNode } from 'react';
import { askedOnce } from '#renderer/transport/live-updates.ts';
import { Loaded } from './states.tsx';

type OnDemand<Props> = ComponentType<Props> & {
  /** Begins to load it, so that it comes at once with what it will show. */
  useEarly: () => unknown;
};

/**
 * A component whose code is loaded when it is first shown. React's own `lazy` would hold it back for 300 ms, and could
 * not try again after a failure.
 */
export function onDemand<Props extends object>(
  name: string,
  load: () => Promise<ComponentType<Props>>,
): OnDemand<Props> {
  const useCode = (): UseQueryResult<ComponentType<Props>> =>
    useQuery({ queryKey: [name], queryFn: load, ...askedOnce, gcTime: Infinity });
  function Shown(props: Props): ReactNode {
    return <Loaded query={useCode()}>{(Component) => <Component {...props} />}</Loaded>;
  }
  return Object.assign(Shown, { useEarly: useCode });
}
