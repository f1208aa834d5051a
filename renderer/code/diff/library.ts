import {
  createCSSVariablesTheme,
  i18n,
  preloadHighlighter,
  registerCustomTheme,
  type CodeViewOptions,
} from '@pierre/diffs';
import i18next from 'i18next';
import type { Note } from './model.ts';
import shadowStyles from './shadow.css?inline';

const theme = 'telar';
const preferredHighlighter = 'highlights';
export const headerHeight = 36;

// Its colours are variables, which diff.module.css sets from the window's own.
registerCustomTheme(theme, () => Promise.resolve(createCSSVariablesTheme({ name: theme })), 'diffs');

function followLanguage(): void {
  i18n.set({ locale: i18next.language, messages: i18next.t('code.library', { returnObjects: true }) });
}
followLanguage();
i18next.on('languageChanged', followLanguage);

await preloadHighlighter({ themes: [theme], langs: [], preferredHighlighter });

/** The library's buttons show an icon and no more. */
function nameButtons(file: HTMLElement): void {
  for (const button of file.shadowRoot?.querySelectorAll('[data-expand-button]:has(svg)') ?? [])
    button.ariaLabel = i18next.t('code.moreContext');
  for (const button of file.shadowRoot?.querySelectorAll('[data-utility-button]') ?? [])
    button.ariaLabel = i18next.t('code.comment');
}

export const fixedOptions: CodeViewOptions<Note['id'], undefined> = {
  theme,
  preferredHighlighter,
  unsafeCSS: shadowStyles,
  overflow: 'wrap',
  diffIndicators: 'classic',
  lineDiffType: 'word-alt',
  hunkSeparators: 'line-info-basic',
  expansionLineCount: 20,
  stickyHeaders: true,
  itemMetrics: { diffHeaderHeight: headerHeight, paddingTop: 0, paddingBottom: 0 },
  layout: { paddingTop: 0, paddingBottom: 24, gap: 12 },
  onPostRender: nameButtons,
};
