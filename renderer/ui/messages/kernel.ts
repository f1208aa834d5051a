import type { kernel } from '#shared/messages/kernel.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof kernel> = {
  relativePath: { text: '«{{path}}» no es una ruta absoluta.', advice: 'Escribe la ruta completa.' },
  nothingAt: { text: 'No hay nada en {{path}}.', advice: 'Revisa la ruta.' },
  notAFile: { text: '{{path}} no es un archivo ni una carpeta.', advice: 'Guárdalo antes en un archivo.' },
  outsideDemo: {
    text: '{{path}} está fuera de la demo, que no toca ninguna carpeta real.',
    advice: 'Termina la demo y hazlo en tu propio telar.',
  },
  noSuchOperation: 'No existe la operación «{{operation}}».',
  unknownCaller: '{{operation}} necesita saber quién llama.',
  forAgents: '{{operation}} es para los agentes.',
  forTheOwner: 'Solo el propietario puede llamar a {{operation}}.',
  stopping: { text: 'El núcleo se está deteniendo.', advice: 'Vuelve a intentarlo.' },
  tooManyWaiting: {
    text: 'Ya hay {{waiting}} llamadas esperando o escuchando.',
    advice: 'Vuelve a intentarlo en un momento.',
  },
  keyReused: 'Esa Idempotency-Key o ese callId ya se usó para otra petición.',
  interrupted: { text: 'La operación se interrumpió.', advice: 'Repítela: sigue donde se quedó.' },
  noEntryYet: 'El diario aún no tiene la entrada {{seq}}.',
  entryRemoved: 'La entrada {{seq}} se borró del diario.',
  notFound: 'No existe {{id}}.',
  unreadable: { text: 'No se puede leer {{path}} ({{code}}).', advice: 'Revisa sus permisos.' },
  noGit: 'No hay ningún git en el PATH.',
  gitSlow: '{{command}} tardó más de {{seconds}} segundos.',
  gitFailed: '{{command}} falló: {{cause}}',
  gitIn: 'git {{verb}} en {{folder}}',
  sentences: '{{parts, sentences}}',
  paragraphs: '{{parts, paragraphs}}',
  joined: '{{first}}{{second}}',
  clauses: '{{parts, clauses}}',
  withDetail: '{{what}} ({{detail}})',
  sentence: '{{clause}}.',
  phrase: '{{first}} {{second}}',
};
