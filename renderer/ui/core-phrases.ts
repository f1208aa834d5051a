import i18next from 'i18next';

/** The core writes English, for agents. These are the sentences of it that the owner meets most. */
const spanish: [RegExp, string][] = [
  [/^That is not the PIN\.$/, 'Ese no es el PIN.'],
  [/^(\d+) wrong PINs in a row\.$/, '$1 PIN erróneos seguidos.'],
  [/^Try again in (\d+) seconds\.$/, 'Vuelve a intentarlo en $1 s.'],
  [/^The vault is locked\.$/, 'La bóveda está cerrada.'],
  [/^Open it in the window, or with: (.+)$/, 'Ábrela en la ventana, o con: $1'],
  [/^Started\.$/, 'Empezó.'],
  [/^Started on (\S+) at (\w+)\.$/, 'Empezó en $1, desde $2.'],
  [/^Its last blocker, (\S+), closed\.$/, 'Se cerró $1, lo último que lo bloqueaba.'],
  [/^The lease ended, because the work is now blocked\.$/, 'La reserva terminó: el trabajo quedó bloqueado.'],
  [/^Its holder, (.+), went silent, and the lease expired\.$/, '$1 dejó de responder y la reserva venció.'],
  [/^Came back and regained the lease\.$/, 'Volvió y recuperó la reserva.'],
  [/^The hold is lifted\.$/, 'Se levantó la retención.'],
  [/^Reopened with (\S+)\.$/, 'Reabierto junto con $1.'],
  [/^It waited for (\S+), which was cancelled\.$/, 'Esperaba a $1, que se canceló.'],
  [
    /^Decide whether it still makes sense, then resume it or cancel it\.$/,
    'Decide si aún tiene sentido, y reanúdalo o cancélalo.',
  ],
  [
    /^Find out why its holders go silent, then resume it\.$/,
    'Averigua por qué dejan de responder quienes lo toman, y reanúdalo.',
  ],
  [/^This job failed\. Mend it, then close this\.$/, 'Esta tarea programada falló. Arréglala y cierra esto.'],
];

/** Any other text is returned as it is. */
export function inOwnersLanguage(text: string): string {
  const phrase = i18next.language === 'es' && spanish.find(([english]) => english.test(text));
  return phrase ? text.replace(...phrase) : text;
}
