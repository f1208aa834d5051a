import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { Button } from './button.tsx';
import { Keys } from './marks.tsx';
import styles from './menu.module.css';

export interface MenuEntry {
  label: string;
  key?: string;
  perform: () => void;
}

export function MoreMenu({ label, entries }: { label: string; entries: MenuEntry[] }): ReactNode {
  return (
    <MenuTrigger>
      <Button variant="quiet" icon={Ellipsis} aria-label={label} />
      <Popover placement="bottom end" offset={4} className={styles.popover}>
        <Menu className={styles.menu}>
          {entries.map((entry) => (
            <MenuItem
              key={entry.label}
              className={styles.item}
              textValue={entry.label}
              onAction={entry.perform}
            >
              <span>{entry.label}</span>
              {entry.key && <Keys keys={[entry.key]} />}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
