import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  project: 'Project',
  all: 'All projects',
  add: 'Add project',
  title: 'Add a project',
  text: 'A project is a folder that agents work in. Its subfolders and git worktrees belong to it.',
  folder: 'Folder',
  choose: 'Choose…',
  name: 'Name',
  nameHint: 'The name of the folder',
  contract: {
    changed: 'telar.json has changed',
    broken: 'telar.json cannot be read',
    text: 'Agents are held to the last version that you accepted.',
    outdated: 'The file has changed again since you opened it.',
    showNew: 'Show it',
    toRefuse: 'To refuse it, revert the file.',
    accept: 'Put it in force',
    inForce: 'In force',
  },
} as const;

export const es: Translated<typeof en> = {
  project: 'Proyecto',
  all: 'Todos los proyectos',
  add: 'Añadir proyecto',
  title: 'Añade un proyecto',
  text: 'Un proyecto es una carpeta en la que trabajan los agentes. Sus subcarpetas y worktrees de git le pertenecen.',
  folder: 'Carpeta',
  choose: 'Elegir…',
  name: 'Nombre',
  nameHint: 'El nombre de la carpeta',
  contract: {
    changed: 'telar.json ha cambiado',
    broken: 'No se puede leer telar.json',
    text: 'Los agentes se rigen por la última versión que aceptaste.',
    outdated: 'El archivo ha vuelto a cambiar desde que lo abriste.',
    showNew: 'Mostrarlo',
    toRefuse: 'Para rechazarlo, revierte el archivo.',
    accept: 'Ponerlo en vigor',
    inForce: 'En vigor',
  },
};
