import { X } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { Button } from './button.tsx';
import { Contained } from './contained.tsx';
import { childrenInOrder } from './direction.ts';
import { useKeys } from './keys.ts';
import styles from './layout.module.css';
import { useNavigation } from './navigation.ts';

interface Children {
  children: ReactNode;
}

export function ScreenFrame({
  title,
  tools,
  children,
}: Children & { title: string; tools?: ReactNode }): ReactNode {
  return (
    <>
      <header className={styles.bar}>
        <h1>{title}</h1>
        {tools}
      </header>
      {children}
    </>
  );
}

/** A second bar, for the filters and actions of what is below it. */
export function Toolbar({ children }: Children): ReactNode {
  return <div className={styles.bar}>{children}</div>;
}

export function Spacer(): ReactNode {
  return <span className={styles.spacer} />;
}

interface SplitProps extends Children {
  detail: ReactNode;
  /** For a detail that has columns of its own. */
  wide?: boolean;
  /** For a detail that is read at length, so that the list only says where one is. */
  slimList?: boolean;
  /** For a detail that needs the whole width, such as a graph. */
  covers?: boolean;
}

/** A list with a detail pane beside it. Where both do not fit, the detail covers the list. */
export function Split({ detail, wide, slimList, covers, children }: SplitProps): ReactNode {
  return (
    <div className={styles.split} data-covered={Boolean(covers && detail)}>
      <div className={styles.master}>
        <Contained>{children}</Contained>
      </div>
      {detail && (
        <div className={styles.detail} data-wide={wide} data-slim-list={slimList}>
          <Contained>{detail}</Contained>
        </div>
      )}
    </div>
  );
}

interface PaneProps extends Children {
  label: string;
  bar: ReactNode;
  footer?: ReactNode;
  /** The content takes the whole height, and scrolls by itself. */
  fills?: boolean;
  /** As `Split`'s, for a list in which only some details are read at length. */
  slimList?: boolean;
}

export function DetailPane({ label, bar, footer, fills, slimList, children }: PaneProps): ReactNode {
  const { t } = useTranslation();
  const { select } = useNavigation();
  useKeys({ Escape: () => select(undefined) });
  return (
    <article className={styles.pane} aria-label={label} data-slim-list={slimList}>
      <div className={styles.bar} data-wraps>
        {bar}
        <Button variant="quiet" icon={X} aria-label={t('ui.close')} onPress={() => select(undefined)} />
      </div>
      {fills ? <div className={styles.filled}>{children}</div> : <Page label={label}>{children}</Page>}
      {footer && <Footer>{footer}</Footer>}
    </article>
  );
}

export function Footer({ children }: Children): ReactNode {
  return <div className={styles.footer}>{children}</div>;
}

/** What stays above the content of a pane that it `fills`. */
export function PaneHead({ children }: Children): ReactNode {
  return <div className={styles.head}>{children}</div>;
}

/** A scrolling column of readable width. It takes the focus, so that it can be scrolled by key. */
export function Page({ label, wide, children }: Children & { label: string; wide?: boolean }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <section className={styles.scroller} aria-label={label} tabIndex={0}>
      <div className={styles.page} data-wide={wide}>
        {children}
      </div>
    </section>
  );
}

export function Title({ children }: Children): ReactNode {
  return (
    <h2 className={styles.title} dir="auto">
      {childrenInOrder(children)}
    </h2>
  );
}

export function Section({
  title,
  aside,
  children,
}: Children & { title: string; aside?: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className={styles.section} aria-labelledby={id}>
      <header>
        <h2 id={id}>{childrenInOrder(title)}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Inline({ children }: Children): ReactNode {
  return <div className={styles.inline}>{children}</div>;
}

export function Stack({ children }: Children): ReactNode {
  return <div className={styles.stack}>{children}</div>;
}

export function Facts({ children }: Children): ReactNode {
  return <dl className={styles.facts}>{children}</dl>;
}

export function Fact({ name, children }: Children & { name: string }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{childrenInOrder(children)}</dd>
    </>
  );
}

/** A short, bordered list of `LinkRow`s. One that may be long is a `VirtualList`. */
export function Rows({ children }: Children): ReactNode {
  return <ul className={styles.rows}>{children}</ul>;
}

interface LinkRowProps extends Children {
  /** The id of what it opens, or what goes there. */
  to: string | (() => void);
  action?: ReactNode;
}

export function LinkRow({ to, action, children }: LinkRowProps): ReactNode {
  const { open } = useNavigation();
  return (
    <li>
      <button
        type="button"
        className={styles.link}
        data-link-row
        data-wraps
        onClick={() => (typeof to === 'string' ? open(to) : to())}
      >
        {children}
      </button>
      {action}
    </li>
  );
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: { id: Id; title: string; content: ReactNode }[];
  selected: Id;
  onSelect: (id: Id) => void;
}

/** They take the rest of a pane's height. `[` and `]` move between them. */
export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: TabsProps<Id>): ReactNode {
  const position = tabs.findIndex(({ id }) => id === selected);
  const move = (step: number): void => onSelect(tabs.at((position + step) % tabs.length)?.id ?? selected);
  useKeys({ '[': () => move(-1), ']': () => move(1) });
  return (
    <AriaTabs className={styles.tabs} selectedKey={selected} onSelectionChange={(id) => onSelect(id as Id)}>
      <TabList aria-label={label}>
        {tabs.map(({ id, title }) => (
          <Tab key={id} id={id}>
            {title}
          </Tab>
        ))}
      </TabList>
      {tabs.map(({ id, content }) => (
        <TabPanel key={id} id={id} className={styles.filled}>
          <Contained>{content}</Contained>
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
