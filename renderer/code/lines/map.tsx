import { ChevronRight, File, Folder } from 'lucide-react';
import { Fragment, type CSSProperties, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SharesBar } from '#renderer/loom/authorship/shares.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Section } from '#renderer/ui/layout.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { unreviewedPart, type LineShares } from '#shared/shares.ts';
import styles from './lines.module.css';
import { useLineScale } from './ratio.tsx';
import { tilesOf } from './tiles.ts';

/** A project, a folder, a file or a host, with its lines. */
export interface Part extends LineShares {
  name: string;
  kind?: 'file' | 'folder';
  open?: () => void;
}

export interface Crumb {
  name: string;
  open: () => void;
}

/** The proportions that lines.module.css gives the map. */
const whole = { left: 0, top: 0, width: 3, height: 1 };
/** Smaller ones could not be told apart. The list below has them all. */
const mostTiles = 40;

export function Crumbs({ crumbs }: { crumbs: Crumb[] }): ReactNode {
  return (
    <span className={styles.crumbs}>
      {crumbs.map(({ name, open }, position) => (
        <Fragment key={position}>
          {position > 0 && <ChevronRight aria-hidden />}
          <button type="button" aria-current={position === crumbs.length - 1} onClick={open}>
            <Clipped>{name}</Clipped>
          </button>
        </Fragment>
      ))}
    </span>
  );
}

/** Each tile's size is its unread lines, and its colour is stronger the more of its code those are. */
export function Tiles({ parts }: { parts: Part[] }): ReactNode {
  const { t } = useTranslation();
  const unread = parts.filter(({ aiUnreviewed }) => aiUnreviewed > 0).slice(0, mostTiles);
  if (unread.length === 0) return <p className={styles.allRead}>{t('lines.nothingUnreadHere')}</p>;
  const percent = (part: number, of: number): string => `${(100 * part) / of}%`;
  return (
    // The list below it says and does the same, for the keyboard and for screen readers.
    <div className={styles.map} aria-hidden>
      {tilesOf(unread, ({ aiUnreviewed }) => aiUnreviewed, whole).map(
        ({ item, left, top, width, height }) => {
          const size = t('lines.unreadLines', { count: item.aiUnreviewed });
          const style = {
            left: percent(left, whole.width),
            top: percent(top, whole.height),
            width: percent(width, whole.width),
            height: percent(height, whole.height),
            '--strength': unreviewedPart(item),
          };
          return (
            <button
              key={item.name}
              type="button"
              tabIndex={-1}
              style={style as CSSProperties}
              title={`${inOrder(item.name)}: ${size}`}
              onClick={item.open}
            >
              <Clipped>{item.kind === 'folder' ? `${item.name}/` : item.name}</Clipped>
              <span>{size}</span>
            </button>
          );
        },
      )}
    </div>
  );
}

function Row({ part }: { part: Part }): ReactNode {
  const { t } = useTranslation();
  const scale = useLineScale();
  const Icon = part.kind && { file: File, folder: Folder }[part.kind];
  const total = scale.names.reduce((sum, name) => sum + part[name], 0);
  const cells = (
    <>
      <span className={styles.name}>
        {Icon && <Icon aria-hidden />}
        <Clipped>{part.name}</Clipped>
      </span>
      <SharesBar scale={scale} shares={part} />
      <Faint>{t('authorship.size', { value: total })}</Faint>
      <span>{t('authorship.size', { value: part.aiUnreviewed })}</span>
    </>
  );
  return (
    <li>
      {part.open ? (
        <button type="button" onClick={part.open}>
          {cells}
        </button>
      ) : (
        <div>{cells}</div>
      )}
    </li>
  );
}

export function Parts({
  title,
  parts,
  children,
}: {
  title: string;
  parts: Part[];
  children?: ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  if (parts.length === 0) return null;
  return (
    <Section title={title} aside={<Faint>{t('lines.sizeAndUnread')}</Faint>}>
      <ul className={styles.parts}>
        {parts.map((part, position) => (
          <Row key={position} part={part} />
        ))}
      </ul>
      {children}
    </Section>
  );
}
