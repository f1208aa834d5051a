import type { deploys } from '#shared/messages/deploys.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof deploys> = {
  nothingToGoBackTo: 'El registro de {{id}} no tiene tal despliegue anterior con un commit conocido.',
  noCode: '{{id}} no está ligada a ningún árbol de trabajo, así que no tiene código que mostrar.',
  outdated: 'El commit o los archivos han cambiado desde la solicitud, así que aprobarla no permitiría nada.',
  uncommitted: 'Se desplegarían cambios sin confirmar: {{files}}.',
  wasUncommitted: 'Al solicitarlo había cambios sin confirmar. No se muestran.',
  testsFailed: 'Las pruebas fallaron con este mismo código: `{{command}}`.',
  untestedWorks: 'No se vio pasar ninguna prueba con el código final de {{works}}.',
  untested: 'No se vio pasar ninguna prueba con este código.',
  unread: 'Nadie ha leído lo que una IA cambió en {{files}}.',
  goesBack:
    'El commit en producción no es antecesor de este, así que se retiraría parte de lo que hay desplegado.',
  liveUnknown:
    'El commit en producción se desconoce o no está en este repositorio, así que todo el código aparece como nuevo.',
  liveUnclean: 'El último despliegue llevaba cambios sin confirmar, que esta comparación no incluye.',
  liveUnconfirmed: 'No se sabe si el último despliegue salió bien. La comparación supone que sí.',
  failedSince: 'Un despliegue posterior falló, y puede haber dejado allí parte de su código.',
  tooLarge:
    'Es demasiado grande para mostrarlo aquí: {{files}} archivos y {{lines}} líneas. Léelo con git diff.',
};
