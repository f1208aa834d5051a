import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { askedOnce } from '#renderer/transport/live-updates.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import type { FileSides } from '#shared/operations/code/changes.ts';
import styles from './diff.module.css';
import type { ShownFile } from './files.ts';

export function isImage({ path, binary }: ShownFile): boolean {
  return binary === true && /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i.test(path);
}

interface Props {
  file: ShownFile;
  readSides: (path: string) => Promise<FileSides>;
}

export function Images({ file: { path, diff }, readSides }: Props): ReactNode {
  const { t } = useTranslation();
  const sides = useQuery({
    queryKey: ['images', path, diff.prevObjectId, diff.newObjectId],
    queryFn: () => readSides(path),
    ...askedOnce,
  });
  return (
    <div className={styles.images}>
      <Loaded query={sides}>
        {(contents) =>
          (['before', 'after'] as const).map(
            (side) =>
              contents[side] !== undefined && (
                <figure key={side} data-tone={side === 'before' ? 'danger' : 'success'}>
                  <figcaption aria-hidden>{t(`code.${side}`)}</figcaption>
                  {/* A browser tells the format from the bytes. */}
                  <img src={`data:image/png;base64,${contents[side]}`} alt={t(`code.${side}`)} />
                </figure>
              ),
          )
        }
      </Loaded>
    </div>
  );
}
