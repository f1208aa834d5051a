import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  step: 'You',
  welcome: 'Welcome to Telar',
  pitch:
    'Your agents take their work from here, and ask here before they do anything risky. All of it stays on this machine.',
  name: 'Your name',
  pin: 'PIN',
  newPin: 'New PIN',
  pinRule: '{{shortest}} characters or more',
  pinUse: 'It tells you apart from your agents, so never give it to one.',
  pinAgain: 'Repeat the PIN',
  pinsDiffer: 'The two PINs differ.',
  continue: 'Continue',
  skip: 'Skip for now',
  signIn: 'Sign in',
  welcomeBack: 'Welcome back, {{name}}',
  agentsGoOn: 'Your agents go on working while you are signed out.',
  waiting_one: 'One thing waits for you.',
  waiting_other: '{{count}} things wait for you.',
  again: 'Sign in again',
  againWhy: 'The core restarted. What you were typing is still here.',
} as const;

export const es: Translated<typeof en> = {
  step: 'Tú',
  welcome: 'Te damos la bienvenida a Telar',
  pitch:
    'Tus agentes toman aquí su trabajo y preguntan aquí antes de hacer algo arriesgado. Todo se queda en esta máquina.',
  name: 'Tu nombre',
  pin: 'PIN',
  newPin: 'PIN nuevo',
  pinRule: '{{shortest}} caracteres o más',
  pinUse: 'Te distingue de tus agentes, así que no se lo des a ninguno.',
  pinAgain: 'Repite el PIN',
  pinsDiffer: 'Los dos PIN no coinciden.',
  continue: 'Continuar',
  skip: 'Omitir por ahora',
  signIn: 'Entrar',
  welcomeBack: 'Hola de nuevo, {{name}}',
  agentsGoOn: 'Tus agentes siguen trabajando aunque no hayas entrado.',
  waiting_one: 'Hay un asunto que te espera.',
  waiting_other: 'Hay {{count}} asuntos que te esperan.',
  again: 'Vuelve a entrar',
  againWhy: 'El núcleo se reinició. Lo que escribías sigue aquí.',
};
