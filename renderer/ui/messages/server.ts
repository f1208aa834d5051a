import type { server } from '#shared/messages/server.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof server> = {
  requestTooLarge: 'La petición ocupa más de {{limit}}.',
  tooMuchArriving: {
    text: 'Están llegando más de {{limit}} de peticiones a la vez.',
    advice: 'Vuelve a intentarlo.',
  },
  notJson: 'El cuerpo de la petición no es JSON válido{{value}}.',
  tooDeep: 'El cuerpo de la petición tiene más de {{nesting}} niveles.',
  tooManyValues: 'El cuerpo de la petición tiene más de {{limit}} valores.',
  needsBearer: '{{path}} necesita una credencial.',
  noSuchRoute: 'No existe {{method}} {{path}}.',
  foreignOrigin: 'El Host o el Origin de esta petición es ajeno.',
  badHome: {
    text: '{{home}} no puede ser la carpeta de datos: {{cause}}.',
    advice: 'Haz que TELAR_HOME apunte a una carpeta tuya.',
  },
  portTaken: 'No se puede usar el puerto {{port}}: {{cause}}.',
  process: ' (proceso {{pid}})',
  alreadyServed: 'Ya hay un núcleo{{process}} que atiende {{home}}.',
  coreInterrupted: {
    text: 'El núcleo se detuvo antes de responder.',
    advice: 'Mira si tu cambio llegó y, si no, inténtalo de nuevo.',
  },
  keepsCrashing: {
    text: 'El núcleo falla una y otra vez.',
    advice: 'Ejecuta `telar serve` en una terminal para ver por qué.',
  },
};

export const own: ForTheWindow<typeof server> = {
  requestTooLarge: {
    advice: {
      en: 'Keep the bulk in a file and point to it.',
      es: 'Deja el grueso en un archivo y remite a él.',
    },
  },
};
