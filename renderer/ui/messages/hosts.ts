import type { hosts } from '#shared/messages/hosts.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof hosts> = {
  notASubagent: 'Ningún hook ha dicho que esta llamada venga de un subagente.',
  foreignToken: 'Ese token no lo delegó esta sesión.',
  folderGone: {
    text: '{{folder}} ya no existe.',
    advice: 'Vuelve a añadir el proyecto desde donde está ahora.',
  },
  damagedFile: { text: '{{file}} está dañado.', advice: 'Recupéralo del control de versiones o bórralo.' },
  notTelars: 'No lo escribió Telar',
  halfABlock: 'solo tiene una de las líneas «{{begin}}» y «{{end}}»',
  notJson: 'la línea {{line}} no es JSON válido: {{cause}}',
  fileNotAnObject: 'el archivo no es un objeto JSON',
  notUtf8: 'no está guardado como UTF-8',
  notAList: '{{field}} no es una lista',
  notAnObject: '{{field}} no es un objeto JSON',
  nextInClaude:
    'Reinicia Claude Code aquí, confía en la carpeta y aprueba el servidor MCP «telar» cuando lo pida.',
  nextInCodex:
    'Reinicia Codex aquí, confía en la carpeta y confía en los hooks nuevos en /hooks. Hasta entonces se los salta.',
  nextInGemini: 'Reinicia Gemini CLI aquí y confía en la carpeta. Hasta entonces se salta todos los hooks.',
  nextInOpenCode: 'Reinicia OpenCode aquí.',
  nextInCursor: 'Confía en el espacio de trabajo en Cursor y activa el servidor MCP «telar» en sus ajustes.',
  nextInCopilot: 'Reinicia Copilot CLI aquí y confía en la carpeta.',
  commitFiles:
    'Haz commit de los archivos del proyecto, para que los árboles de trabajo nuevos tengan las herramientas MCP. No bloquean a quien no tenga Telar.',
  addToPath: 'Añade {{folder}} a tu PATH, para que las shells encuentren `telar`.',
  noHook: '{{title}} no encontraría aquí ningún hook de Telar y actuaría sin guardián.',
  onlyAtTheTop: '{{title}} actuaría sin guardián si se iniciara en una subcarpeta.',
  noLauncher: 'El lanzador de ~/.local/bin ya no está, así que el hook de {{title}} no hace nada.',
  switchedOff: { text: '{{setting}} en {{file}} desactiva el hook.', advice: 'Quita ese ajuste.' },
  skippedByVariable: {
    text: '{{name}} está definida, y con ella el agente se salta el hook.',
    advice: 'Quita esa variable de tu entorno.',
  },
  hooksUntrusted: {
    text: 'Codex se salta el hook de Telar, porque no has confiado en él tal como es ahora.',
    advice: 'Inicia Codex y confía en los hooks en /hooks.',
  },
  folderUntrusted: {
    text: 'Gemini CLI se salta todos los hooks en esta carpeta, porque no has confiado en ella.',
    advice: 'Inicia Gemini CLI allí y confía en la carpeta.',
  },
  sameCallTwice: {
    text: 'Otro agente acaba de hacer la misma llamada, y Telar no sabe de cuál de los dos es esta.',
    advice: 'Nombra el trabajo por su id, o repite la llamada dentro de medio minuto.',
  },
  projectInUse: {
    text: 'Un agente tiene {{work}} en este proyecto.',
    advice: 'Espera a que termine o recupera ese trabajo, y luego quita el proyecto.',
  },
  leftOpen: 'El agente se detuvo y esto sigue abierto. {{why}}',
  resumed: 'El agente siguió con ello.',
};
