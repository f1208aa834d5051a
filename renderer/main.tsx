import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { startTranslations } from './shell/languages.ts';
import { followCore, queryClient } from './transport/live-updates.ts';
import { Contained } from './ui/contained.tsx';
import { keepPressesSingle } from './ui/single-press.ts';

await startTranslations();
followCore();
keepPressesSingle();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Contained>
        <App />
      </Contained>
    </QueryClientProvider>
  </StrictMode>,
);
