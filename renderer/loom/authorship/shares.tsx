import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { shareNames, type Share } from '#shared/shares.ts';
import styles from './shares.module.css';

/** What is counted: the characters of the loom, or the lines of the code. */
export interface Scale<Name extends string> {
  names: readonly Name[];
  nameOf: (share: Name) => string;
  sizeOf: (count: number) => string;
}

interface Props<Name extends string> {
  scale: Scale<Name>;
  shares: Record<NoInfer<Name>, number>;
}

export function useTextScale(): Scale<Share> {
  const { t } = useTranslation();
  return {
    names: shareNames,
    nameOf: (share) => t(`authorship.${share}`),
    sizeOf: (count) => t('authorship.characters', { count }),
  };
}

export function SharesBar<Name extends string>({ scale, shares }: Props<Name>): ReactNode {
  return (
    <span className={styles.bar}>
      {scale.names
        .filter((name) => shares[name] > 0)
        .map((name) => (
          <span
            key={name}
            data-share={name}
            title={`${scale.nameOf(name)}: ${scale.sizeOf(shares[name])}`}
            style={{ flexGrow: shares[name] }}
          />
        ))}
    </span>
  );
}

export function SharesLegend<Name extends string>({ scale, shares }: Props<Name>): ReactNode {
  const { t } = useTranslation();
  const total = scale.names.reduce((sum, name) => sum + shares[name], 0);
  return (
    <ul className={styles.legend}>
      {scale.names.map((name) => (
        <li key={name} title={scale.sizeOf(shares[name])}>
          <span data-share={name} />
          {scale.nameOf(name)}{' '}
          <strong>{t('authorship.percent', { share: shares[name] / (total || 1) })}</strong>
        </li>
      ))}
    </ul>
  );
}

export function Ratio<Name extends string>({ label, ...props }: Props<Name> & { label: string }): ReactNode {
  return (
    <figure className={styles.ratio} aria-label={label}>
      <SharesBar {...props} />
      <SharesLegend {...props} />
    </figure>
  );
}
