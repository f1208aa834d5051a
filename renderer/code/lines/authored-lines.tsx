import type { CodeViewFileItem } from '@pierre/diffs';
import { CodeView, type CodeViewHandle, type CodeViewReactOptions } from '@pierre/diffs/react';
import { useEffect, useLayoutEffect, useMemo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { fixedOptions } from '#renderer/code/diff/library.ts';
import { inOrder } from '#renderer/ui/direction.ts';
import { useKeys } from '#renderer/ui/keys.ts';
import { hostTitleOf } from '#shared/hosts.ts';
import diffStyles from '#renderer/code/diff/diff.module.css';
import gutterStyles from './gutter.css?inline';
import styles from './lines.module.css';
import { shareOf, type AuthoredFile } from './model.ts';

type Range = AuthoredFile['lines'][number];

interface Props {
  path: string;
  file: AuthoredFile;
  line: number | undefined;
  onChoose: (line: number) => void;
}

/** A long range says whose it is again, so that this is always in sight. */
const labelledEvery = 25;

/** The library has no gutter for authors, so its rows are marked once they are drawn, and gutter.css does the rest. */
function markRows(host: HTMLElement, ranges: Range[], labelOf: (range: Range) => string): void {
  for (const row of host.shadowRoot?.querySelectorAll<HTMLElement>('[data-column-number], [data-line]') ??
    []) {
    const line = Number(row.dataset.columnNumber ?? row.dataset.line);
    const range = ranges.find(({ to }) => line <= to);
    if (range === undefined) continue;
    row.dataset.share = shareOf(range);
    row.dataset.author = (line - range.from) % labelledEvery === 0 ? labelOf(range) : '';
    if (row.dataset.columnNumber) row.title = labelOf(range);
  }
}

/** A file, highlighted, with each line's author beside it. It is loaded when it is first needed. */
export function AuthoredLines({ path, file: { text, lines, works }, line, onChoose }: Props): ReactNode {
  const { t } = useTranslation();
  const view = useRef<CodeViewHandle<undefined, undefined>>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const items = useMemo(
    (): CodeViewFileItem[] => [
      { id: path, type: 'file', file: { name: path, contents: inOrder(text.replace(/\r?\n$/, '')) } },
    ],
    [path, text],
  );

  // New options lay the file out again, so they reach the callback of the last render through a ref.
  const latest = useRef(onChoose);
  useLayoutEffect(() => void (latest.current = onChoose));
  const options = useMemo((): CodeViewReactOptions<undefined, undefined> => {
    const labelOf = (range: Range): string =>
      inOrder(
        [
          t(`lines.share.${shareOf(range)}`),
          works.find(({ id }) => id === range.work)?.title ?? hostTitleOf(range.host),
        ]
          .filter(Boolean)
          .join(' · '),
      );
    const { theme, preferredHighlighter, overflow, unsafeCSS } = fixedOptions;
    return {
      theme,
      preferredHighlighter,
      overflow,
      unsafeCSS: `${unsafeCSS}${gutterStyles}`,
      disableFileHeader: true,
      itemMetrics: { paddingTop: 0, paddingBottom: 0 },
      layout: { paddingTop: 12, paddingBottom: 12, gap: 0 },
      onLineClick: ({ lineNumber }) => latest.current(lineNumber),
      onPostRender: (host) => markRows(host, lines, labelOf),
    };
  }, [lines, works, t]);

  function goTo(chosen: number | undefined, align: 'center' | 'nearest'): void {
    if (chosen === undefined || chosen < 1 || chosen > (lines.at(-1)?.to ?? 0)) return;
    onChoose(chosen);
    view.current?.scrollTo({ type: 'line', id: path, lineNumber: chosen, align });
    scroller.current?.focus({ preventScroll: true });
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step === undefined || line === undefined) return;
    event.preventDefault();
    goTo(line + step, 'nearest');
  }
  const unread = lines.flatMap((range) => (shareOf(range) === 'aiUnreviewed' ? range.from : []));
  useKeys({
    n: () => goTo(unread.find((from) => from > (line ?? 0)) ?? line ?? 1, 'center'),
    p: () =>
      goTo(
        unread.findLast((from) => from < (line ?? 0)),
        'center',
      ),
  });

  // The library's scroller takes no attributes.
  const label = t('lines.text');
  useEffect(() => {
    if (scroller.current) Object.assign(scroller.current, { tabIndex: 0, role: 'region', ariaLabel: label });
  }, [label]);

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the keys are those of the scroller in it
    <div className={`${diffStyles.columns} ${styles.text}`} onKeyDown={onKeyDown}>
      <CodeView
        ref={view}
        containerRef={scroller}
        className={diffStyles.scroller}
        items={items}
        options={options}
        selectedLines={line === undefined ? null : { id: path, range: { start: line, end: line } }}
      />
    </div>
  );
}
