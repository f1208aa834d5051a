import type { Nodes, Root } from 'mdast';
import { findAndReplace } from 'mdast-util-find-and-replace';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { transport } from '#renderer/transport/transport.ts';
import { isSafeLink } from '#shared/bridge.ts';
import { nodeIdPattern } from '#shared/vocabulary.ts';
import { Button } from './button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from './dialog.tsx';
import { inOrder } from './direction.ts';
import { ExactText } from './exact-text.tsx';
import { Inline, Spacer } from './layout.tsx';
import styles from './markdown.module.css';
import { useNavigation } from './navigation.ts';

function linkNodeIds(): (tree: Root) => void {
  return (tree) =>
    findAndReplace(
      tree,
      [
        nodeIdPattern,
        (id: string) => ({ type: 'link', url: `#${id}`, children: [{ type: 'text', value: id }] }),
      ],
      { ignore: ['link', 'linkReference'] },
    );
}

export function NodeLink({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  const { open } = useNavigation();
  return (
    <button type="button" className={styles.link} onClick={() => open(id)}>
      {children ?? id}
    </button>
  );
}

function OpenLinkDialog({ url }: { url: string }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  return (
    <Dialog title={t('ui.link.title')} description={t('ui.link.warning')} isDismissable>
      <ExactText>{url}</ExactText>
      <Inline>
        <Spacer />
        <CloseButton />
        <Button onPress={() => void transport.openLink(url).finally(close)}>{t('ui.link.open')}</Button>
      </Inline>
    </Dialog>
  );
}

/** Never an anchor, so no click, drag or middle click can follow it without the question. */
function Link({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  const [id] = href.match(nodeIdPattern) ?? [];
  if (id !== undefined && href === `#${id}` && children === id) return <NodeLink id={id} />;
  if (!isSafeLink(href)) return children;
  const url = new URL(href).href;
  return (
    <button
      type="button"
      className={styles.link}
      title={url}
      onClick={() => showDialog(<OpenLinkDialog url={url} />)}
    >
      {children}
    </button>
  );
}

function UnloadedImage({ alt, src }: { alt?: string; src?: string }): ReactNode {
  const { t } = useTranslation();
  return <em>[{t('ui.image', { name: alt || src || '' })}]</em>;
}

/** A heading in stored text must not pass for one of the window's own. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className={styles.heading}>{children}</p>;
}

/** After parsing, because Markdown can also spell such a character as an entity. */
function keepOrder(): (node: Nodes) => void {
  return function mend(node) {
    if ('value' in node) node.value = inOrder(node.value);
    if ('alt' in node) node.alt &&= inOrder(node.alt);
    if ('children' in node) node.children.forEach(mend);
  };
}

const plugins = [remarkGfm, keepOrder, linkNodeIds];
const components: Components = {
  a: Link,
  img: UnloadedImage,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
};

/** For untrusted text: HTML in it is shown as text, and nothing is fetched. */
export const Markdown = memo(function Markdown({ children }: { children: string }): ReactNode {
  return (
    <div className={styles.markdown}>
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {children}
      </ReactMarkdown>
    </div>
  );
});
