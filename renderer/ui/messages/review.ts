import type { review } from '#shared/messages/review.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof review> = {
  noSuchComment: 'No existe {{id}}.',
  noSuchLine: '{{path}} no tiene línea {{line}} en ese lado del diff. Tiene {{lines}}.',
  alreadySent: {
    text: '{{id}} ya se envió y no se puede retirar.',
    advice: 'Añade otro que diga lo que vale.',
  },
  alreadyRule: '{{id}} ya se convirtió en una regla: {{rule}}.',
  onLines: '{{place}}: {{text}}\n\n{{code}}',
  onOldLines: '{{place}}, como estaba antes: {{text}}\n\n{{code}}',

  secret: 'Añade algo que parece un secreto.',
  privateFile: 'Cambia un archivo privado, que ningún diff muestra.',
  testFileDeleted: 'Borra este archivo de pruebas.',
  testsDeleted: 'Borra pruebas: {{count}} menos.',
  testsSkipped: 'Omite pruebas, o ejecuta solo algunas.',
  assertionsRemoved: 'Quita aserciones: {{count}} menos.',
  testFailed: 'La última ejecución de {{command}} falló.',
  neverTested: 'No se vio pasar ninguna prueba con este código.',
  changedAfterTests: 'Cambió después de la última prueba superada: {{files}}.',
  ci: 'Cambia cómo se ejecuta la integración continua.',
  hook: 'Cambia un hook, o los ajustes que limitan a los agentes.',
  dependencies: 'Puede cambiar las dependencias.',
  outsidePaths: 'Queda fuera de las rutas que el trabajo declaró: {{paths}}.',
};
