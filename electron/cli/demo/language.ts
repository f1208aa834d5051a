import * as english from './bakery.ts';
import { spanishBakery } from './spanish-bakery.ts';

// The window that starts a demo names its own language in LANGUAGE.
const language = process.env.LANGUAGE || new Intl.DateTimeFormat().resolvedOptions().locale;

export const bakery = language.startsWith('es') ? spanishBakery : english;
