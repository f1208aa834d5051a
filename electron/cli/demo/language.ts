import * as english from './bakery.ts';
import { spanishBakery } from './spanish-bakery.ts';

// The window that starts a demo names its own language in LANGUAGE.
const locale = process.env.LANGUAGE || new Intl.DateTimeFormat().resolvedOptions().locale;

export const language = locale.startsWith('es') ? 'es' : 'en';

export const bakery = language === 'es' ? spanishBakery : english;
