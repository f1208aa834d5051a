import type { CodeViewLineSelection, FileDiffLoadedFiles, FileDiffMetadata } from '@pierre/diffs';
import { CodeView, type CodeViewHandle, type CodeViewReactOptions } from '@pierre/diffs/react';
import {
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { useTranslation } from 'react-i18next';
import { rememberedChoice, useObservable } from '#renderer/transport/observable.ts';
import { inOrder } from '#renderer/ui/direction.ts';
import { Segments, Select } from '#renderer/ui/fields.tsx';
import { isTyped, useKeys } from '#renderer/ui/keys.ts';
import { Spacer } from '#renderer/ui/layout.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import styles from './diff.module.css';
import { FileHeader } from './file-header.tsx';
import { LineCounts } from './file-marks.tsx';
import { FileTree } from './file-tree.tsx';
import { filesOf, readPatch, type ShownFile } from './files.ts';
import { Images, isImage } from './images.tsx';
import { imagesNote, itemOf } from './items.ts';
import { fixedOptions } from './library.ts';
import type { DiffProps } from './model.ts';
import { useReading } from './reading.ts';

export { Excerpt } from './excerpt.tsx';

const layouts = ['unified', 'split'] as const;
const chosenLayout = rememberedChoice('diff layout', layouts);

async function wholeFiles(
  { name, type }: FileDiffMetadata,
  readSides: NonNullable<DiffProps['readSides']>,
): Promise<FileDiffLoadedFiles> {
  const reading = readSides(name);
  reportFailure(reading);
  const { before = '', after = '' } = await reading;
  const newFile = { name, contents: inOrder(after) };
  return type === 'rename-pure'
    ? { oldFile: null, newFile }
    : { oldFile: { name, contents: inOrder(before) }, newFile };
}

export function Viewer(props: DiffProps): ReactNode {
  const {
    patch,
    facts,
    readSides,
    lead,
    tools,
    marksOf,
    ticks,
    notes = [],
    onComment,
    autoFocus,
    ref,
  } = props;
  const { t } = useTranslation();
  const view = useRef<CodeViewHandle<string, undefined>>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const layout = useObservable(chosenLayout);
  const diffs = useMemo(() => readPatch(patch), [patch]);
  const files = useMemo(() => filesOf(diffs, facts), [diffs, facts]);
  const reading = useReading(files, () => view.current?.getInstance(), ticks);
  const { current } = reading;

  const focus = (): void => scroller.current?.focus({ preventScroll: true });
  const fileAt = (id: string): ShownFile | undefined => files.find((file) => file.id === id);
  const fileAfter = (step: number): ShownFile | undefined => current && files[files.indexOf(current) + step];
  const hasContext = ({ status, diff }: ShownFile): boolean =>
    readSides !== undefined && diff.hunks.length > 0 && (status === 'modified' || status === 'renamed');
  function choose(file: ShownFile | undefined): void {
    reading.goTo(file);
    focus();
  }
  function comment(selection: CodeViewLineSelection | null): void {
    const lines = reading.linesIn(selection);
    if (!selection || !lines) return;
    // A form that is out of sight is not drawn, and what is typed for it would act as keys.
    reading.bringIntoSight(selection);
    onComment?.(lines);
  }
  function tickAndGoOn(): void {
    if (!ticks || !current) return;
    const isTicked = !ticks.isTicked(current);
    ticks.onTick(current, isTicked);
    if (isTicked) choose(fileAfter(1));
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (!onComment || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === 'Enter' && event.target === scroller.current) comment(reading.selection);
    else if (/^Arrow(Up|Down)$/.test(event.key) && !isTyped(event.nativeEvent)) {
      reading.moveByLine(event);
      focus();
    } else return;
    event.preventDefault();
  }

  useKeys({
    n: () => choose(fileAfter(1) ?? current),
    p: () =>
      fileAfter(-1) ? choose(fileAfter(-1)) : view.current?.scrollTo({ type: 'position', position: 0 }),
    o: () => current && reading.toggleFold(current),
    w: () => current && hasContext(current) && reading.showWhole(current),
    s: () => chosenLayout.set(layout === 'split' ? 'unified' : 'split'),
    v: ticks && tickAndGoOn,
  });
  useImperativeHandle(ref, () => ({
    focus,
    reveal(path, line, side) {
      const file = fileAt(path);
      if (file) reading.reveal(file, line, side);
      focus();
    },
  }));

  // The library's scroller takes no attributes.
  const label = t('code.diff');
  useEffect(() => {
    if (scroller.current) Object.assign(scroller.current, { tabIndex: 0, role: 'region', ariaLabel: label });
  }, [label]);
  useEffect(() => {
    if (autoFocus) scroller.current?.focus({ preventScroll: true });
  }, [autoFocus]);

  // New options lay every file out again, so they reach the callbacks of the last render through a ref.
  const latest = useRef({ readSides, comment });
  useLayoutEffect(() => void (latest.current = { readSides, comment }));
  const [unfolds, takesComments] = [readSides !== undefined, onComment !== undefined];
  const options = useMemo(
    (): CodeViewReactOptions<string, undefined> => ({
      ...fixedOptions,
      diffStyle: layout,
      loadDiffFiles: unfolds
        ? (diff) => wholeFiles(diff, latest.current.readSides as NonNullable<typeof readSides>)
        : undefined,
      enableLineSelection: takesComments,
      enableGutterUtility: takesComments,
      onGutterUtilityClick: takesComments
        ? (range, { item }) => latest.current.comment({ id: item.id, range })
        : undefined,
    }),
    [layout, unfolds, takesComments],
  );

  const notesByPath = Map.groupBy(notes, ({ at }) => at.path);
  const items = files.map((file) =>
    itemOf(file, reading.isFolded(file), notesByPath.get(file.id) ?? [], unfolds && isImage(file)),
  );
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);

  return (
    <div className={styles.diff}>
      <div className={styles.tools}>
        <Faint>{t('code.fileCount', { count: files.length })}</Faint>
        <LineCounts added={total('added')} removed={total('removed')} />
        {tools}
        <Spacer />
        {files.length > 1 && (
          <span className={styles.picker}>
            <Select
              compact
              label={t('code.goToFile')}
              value={current?.id ?? ''}
              options={files.map(({ id, path }) => ({ value: id, label: path }))}
              onChange={(id) => reading.goTo(fileAt(id))}
            />
          </span>
        )}
        <Segments
          label={t('code.layout.name')}
          value={layout}
          options={layouts.map((value) => ({ value, label: t(`code.layout.${value}`) }))}
          onChange={chosenLayout.set}
        />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the keys are those of the scroller in it */}
      <div className={styles.columns} onKeyDown={onKeyDown}>
        <FileTree files={files} current={current?.id} ticks={ticks} onChoose={choose} />
        <CodeView
          ref={view}
          containerRef={scroller}
          className={styles.scroller}
          items={items}
          options={options}
          selectedLines={reading.selection}
          onSelectedLinesChange={reading.select}
          onScroll={reading.followScroll}
          renderCodeViewHeader={() => <div className={styles.lead}>{lead}</div>}
          renderCustomHeader={({ id }) => {
            const file = fileAt(id);
            return (
              file && (
                <FileHeader
                  file={file}
                  isCurrent={file === current}
                  isFolded={reading.isFolded(file)}
                  onFold={() => reading.toggleFold(file)}
                  onShowWhole={hasContext(file) ? () => reading.showWhole(file) : undefined}
                  ticks={ticks}
                >
                  {marksOf?.(file)}
                </FileHeader>
              )
            );
          }}
          renderAnnotation={(...[{ metadata }, , { id }]) => {
            const file = fileAt(id);
            if (metadata === imagesNote)
              return file && readSides && <Images file={file} readSides={readSides} />;
            return (
              <div key={metadata} className={styles.note}>
                {notes.find((note) => note.id === metadata)?.content}
              </div>
            );
          }}
        />
      </div>
    </div>
  );
}
