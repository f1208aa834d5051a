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
};
