import type { vault } from '#shared/messages/vault.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof vault> = {
  nameInUse: { text: '{{name}} ya está guardado.', advice: 'Dale otro nombre al secreto nuevo.' },
  ownWord: {
    text: 'Ese texto es también una palabra o un id del propio Telar (en «{{column}}»), así que tacharlo dañaría el telar.',
    advice: 'No se cambió nada. Escribe entero el valor que se filtró.',
  },
  redactionInterrupted: { text: 'El tachado se interrumpió.', advice: 'Repítelo.' },
  secretNeedsWork:
    'Un secreto solo se entrega a un trabajo que use su recurso, y la sesión no tiene ninguno.',
  secretNotDelegated: '{{name}} no está entre los secretos delegados a esta sesión.',
  resourceNotUsed: '{{name}} pertenece a {{resource}}, que {{work}} no usa.',
  secretUnlisted: 'Ningún recurso incluye el secreto {{name}}, así que ningún trabajo puede usarlo.',
  envIsFolder: { text: '{{path}} es una carpeta.', advice: 'Indica el archivo .env que contiene.' },
  envTooLarge: { text: '{{path}} ocupa más de 1 MiB.', advice: 'Comprueba que sea el archivo .env.' },
  envNotText: { text: '{{path}} no es texto UTF-8.', advice: 'Guárdalo como UTF-8.' },
  envTooLong: {
    text: 'El archivo tiene más de {{envFileLines}} líneas.',
    advice: 'Comprueba que sea el archivo .env, o impórtalo por partes.',
  },
  envLine: 'Línea {{line}}: {{fault}}.',
  envNotAnEntry: 'no tiene la forma NOMBRE=valor, y se omitió',
  envSkipped: '{{unfit}}, y se omitió',
  envRepeated: 'su nombre se repite, y vale el último valor',
  envMoreWarnings: 'Hay {{untold}} avisos más como estos.',
  envNoValue: 'no tiene valor',
  envBadName: 'su nombre no sirve para un secreto',
  envLongValue: 'su valor pasa de 256 KiB',
  envUnquotedKey: 'una clave de varias líneas debe ir entre comillas, así que solo se lee la primera',
  envStrayQuotes: 'sus comillas no encierran el valor, y se leen como parte de él',
  envComment: 'un # fuera de comillas abre un comentario, así que el valor acaba ahí',
  envReference: 'hace referencia a otra variable, y se toma tal como está escrito',
  tooShortToRedact: '{{name}} es demasiado corto para distinguirlo del texto corriente. No se cambió nada.',
  missingFrom: 'falta en',
  damagedIn: 'está dañado en',
  localSecretLost: 'El secreto local de la bóveda {{fault}} {{place}}. No se cambió nada.',
  keychain: 'el llavero del sistema ({{service}}, {{account}})',
  keychainUnreachable: 'no responde: {{cause}}',
  keychainLocked: 'está bloqueado',
  keychainShut:
    'El llavero del sistema, que guarda el secreto local de la bóveda, {{fault}}. No se cambió nada.',
  noSuchSecret: 'La bóveda no tiene ningún secreto llamado {{name}}.',
  secretUnusable: '{{name}} {{fault}}, así que no se usó. No se cambió nada.',
  secretSwapped: 'contiene el valor cifrado de {{name}}: se intercambiaron filas en la base de datos',
  secretDamaged: 'está dañado en la base de datos',
  plainSetting:
    '{{name}} parece un ajuste corriente, así que no se enmascara. Un nombre que acabe en _SECRET se enmascara siempre.',
  tooShortToMask: '{{name}} es demasiado corto para enmascararlo {{where}}.',
  inCardsAndLogs: 'en las fichas y los registros',
  anywhere: 'en ningún sitio',
  ordinaryWord:
    '{{name}} podría ser una palabra corriente, así que solo desaparece del texto ya guardado si lo tachas.',
  envLacksName: '{{path}} no da ningún valor a {{name}}. No se guardó nada.',
  envEmpty: '{{path}} no tiene ninguna línea NOMBRE=valor.',
  keyDamaged: 'La clave de la bóveda está dañada en la base de datos. No se cambió nada.',
  locked: 'La bóveda está cerrada.',
  traceUntilRewrite:
    'El espacio libre de loom.db puede conservar un rastro hasta que Telar se detenga y reescriba el archivo.',
  traceInLog:
    'Otro programa está leyendo loom.db, así que el texto antiguo sigue en su registro. Ciérralo y vuelve a tachar.',
  inCards: ' en {{nodes}}',
  sweptUp: 'Había un secreto guardado en claro{{where}}, y ya está tachado. Quien lo haya leído lo conoce.',
};

export const own: ForTheWindow<typeof vault> = {
  localSecretLost: {
    advice: {
      en: 'Put it back, and the vault opens as before. Or recover the vault with the recovery key or the shares.',
      es: 'Devuélvelo a su sitio y la bóveda se abrirá como antes, o recupérala con la clave de recuperación o las partes.',
    },
  },
  keychainShut: {
    advice: {
      en: 'Unlock the keychain in your desktop session, then open the vault again.',
      es: 'Desbloquea el llavero en tu sesión de escritorio y vuelve a abrir la bóveda.',
    },
  },
  secretUnusable: {
    advice: {
      en: 'Restore a backup, or store the secret again.',
      es: 'Restaura una copia de seguridad o vuelve a guardar el secreto.',
    },
  },
  keyDamaged: {
    advice: {
      en: 'Restore a backup, or use the recovery key or the shares.',
      es: 'Restaura una copia de seguridad, o usa la clave de recuperación o las partes.',
    },
  },
  locked: { advice: { en: 'Open it under Vault.', es: 'Ábrela en la pantalla Bóveda.' } },
};
