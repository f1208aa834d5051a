import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Settings',
  projects: 'Projects',
  noProjects: 'A project is a folder in which agents work. Add one, then connect its agents.',
  general: 'General',
  language: 'Language',
  languages: { system: 'System', en: 'English', es: 'Español' },
  tray: 'In the tray',
  atLogin: 'Start at login',
  atLoginText: 'While Telar waits there, each request reaches you as a notification.',
} as const;

export const es: Translated<typeof en> = {
  title: 'Ajustes',
  projects: 'Proyectos',
  noProjects: 'Un proyecto es una carpeta en la que trabajan agentes. Añade uno y conecta sus agentes.',
  general: 'General',
  language: 'Idioma',
  languages: { system: 'Sistema', en: 'English', es: 'Español' },
  tray: 'En la bandeja',
  atLogin: 'Abrir al iniciar sesión',
  atLoginText: 'Mientras Telar espera ahí, cada petición te llega como notificación.',
};
