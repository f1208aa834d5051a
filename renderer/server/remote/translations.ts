import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'From a phone',
  address: 'Remote address',
  off: 'Approve, answer and review away from the desk, at a private HTTPS address of yours, such as one of Tailscale Serve. It is off.',
  forward: 'Forward {{url}} to port {{port}} of this machine.',
  hint: 'Only your PIN signs in there, and no secret is shown.',
  turnOn: 'Turn on',
  change: 'Change',
  save: 'Save',
  turnOff: 'Turn off',
  scan: 'Scan it with your phone',
  code: 'The address as a QR code',
  unknownDevice: 'A browser',
  signedIn: 'Signed in {{started}} · ends {{expires}}',
  end: 'End',
} as const;

export const es: Translated<typeof en> = {
  title: 'Desde el móvil',
  address: 'Dirección remota',
  off: 'Aprueba, responde y revisa lejos del escritorio, en una dirección HTTPS privada tuya, como una de Tailscale Serve. Está apagado.',
  forward: 'Redirige {{url}} al puerto {{port}} de esta máquina.',
  hint: 'Allí solo se entra con tu PIN, y no se muestra ningún secreto.',
  turnOn: 'Encender',
  change: 'Cambiar',
  save: 'Guardar',
  turnOff: 'Apagar',
  scan: 'Escanéalo con el móvil',
  code: 'La dirección como código QR',
  unknownDevice: 'Un navegador',
  signedIn: 'Entró {{started}} · termina {{expires}}',
  end: 'Terminar',
};
