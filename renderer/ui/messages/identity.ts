import type { identity } from '#shared/messages/identity.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof identity> = {
  organisationChanged: '{{file}} ha cambiado desde que lo leíste.',
  noProjectHere: 'Esta carpeta no está en ningún proyecto.',
  noSuchProfile: 'No existe el perfil «{{name}}». Los que hay: {{known}}.',
  pinJustChanged: { text: 'El PIN acaba de cambiar.', advice: 'Entra con el nuevo.' },
  alreadyOwned: 'Este telar ya es de {{name}}. No se cambió nada.',
  foreignSigningKey: 'La clave de este telar no es la de {{file}}, así que su firma no aprobaría nada.',
  noOwner: 'Este telar aún no tiene propietario.',
  wrongPin: 'Ese no es el PIN.',
  tooManyPins: {
    text: '{{failures}} PIN erróneos seguidos.',
    advice: 'Vuelve a intentarlo en {{seconds}} s.',
  },
  observingNeedsMinutes: 'Indica durante cuántos minutos debe limitarse a observar el guardián.',
  minutesNeedMode: 'Los minutos son la duración de un modo del guardián.',
  alreadyAProject: '{{folder}} ya es {{project}}.',
  notAFolder: { text: '{{path}} no es una carpeta.', advice: 'Indica la carpeta principal del proyecto.' },
  relativeFolder: {
    text: '«{{path}}» no es una ruta absoluta.',
    advice: 'Escribe la ruta completa de la carpeta.',
  },
  badSessionName: 'El nombre de una sesión tiene de 1 a 200 caracteres imprimibles.',
  delegatedSession: '{{name}} es una sesión delegada.',
  unknownBearer: 'Este núcleo no reconoce esa credencial.',
  chainTooLong: 'Una cadena de delegaciones tiene como mucho {{deepest}} eslabones.',
  delegateLacksClearance:
    'Esta sesión ha leído fichas confidenciales, así que lo que le diga a un delegado también lo es.',
  delegateOver: 'La sesión delegada {{name}} {{how}}.',
  hasExpired: 'ha caducado',
  hasEnded: 'terminó, o terminó la que la delegó',
  tokenPresented: 'Otro subagente ya presentó el token de {{name}}.',
  otherProfile: 'Esta sesión actúa como {{own}}, así que no puede actuar como {{asked}}.',
  brokenOrganisation: { text: '{{problem}}', advice: 'Sigue en vigor el último que se aceptó.' },
  organisationTooLarge: '{{file}} ocupa más de {{kibibytes}} KiB.',
  organisationNotText: '{{file}} no es texto UTF-8.',
  organisationLine: '{{file}}, línea {{line}}',
  organisationEmpty: '{{file}} está vacío. Escribe {} en él, o bórralo.',
  organisationNotJson: '{{place}}: no es JSON válido ({{cause}} en la columna {{column}}).',
  wholeFile: 'el archivo',
  organisationInvalid: '{{place}}, {{field}}: {{problem}}.',
};

export const own: ForTheWindow<typeof identity> = {
  organisationChanged: {
    advice: { en: 'Read it again before you accept it.', es: 'Vuelve a leerlo antes de aceptarlo.' },
  },
  noProjectHere: {
    text: 'This folder is in no project.',
    advice: {
      en: 'Choose a project, or add this folder in Settings.',
      es: 'Elige un proyecto o añade esta carpeta en Ajustes.',
    },
  },
  noSuchProfile: { text: 'There is no profile "{{name}}". There are: {{known}}.' },
  foreignSigningKey: {
    advice: {
      en: 'If you copied the database here by hand, restore it from Settings, which makes this machine trust it.',
      es: 'Si copiaste la base de datos a mano, restáurala desde Ajustes para que esta máquina confíe en ella.',
    },
  },
  observingNeedsMinutes: { text: 'The guard observes only for a stated time.' },
};
