import type { remote } from '#shared/messages/remote.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof remote> = {
  notHttps: {
    text: 'La dirección remota debe empezar por https://, o tu PIN viajaría sin cifrar.',
    advice: 'Tailscale Serve da una dirección así.',
  },
  notAnOrigin:
    'La dirección remota debe ser un nombre propio, sin ruta, usuario ni consulta, y no localhost.',
  otherName: {
    text: 'Este puerto solo responde en la dirección remota que indicó su propietario.',
    advice: 'Un proxy debe pasar la cabecera Host tal como llegó.',
  },
  signIn: 'Entra con tu PIN. Ninguna otra clave vale en esta dirección, y una sesión aquí dura 12 horas.',
  deskOnly: {
    text: '{{operation}} no se puede hacer desde la dirección remota.',
    advice: 'Hazlo en tu escritorio.',
  },
  portTaken:
    'No se pudo abrir el puerto {{port}} ({{cause}}). Vuelve a fijar la dirección para tener otro puerto, y redirígela allí.',
};
