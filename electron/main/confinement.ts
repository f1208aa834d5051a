import { app, session } from 'electron';
import { isPage } from './page.ts';

/** The page shows text that agents wrote. Should that ever run, it has nowhere to go and nothing to ask for. */
export function confinePages(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  // With a language to check, Chromium would download its dictionary.
  session.defaultSession.setSpellCheckerLanguages([]);

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      if (!isPage(event.url)) event.preventDefault();
    });
  });
}
