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
  commitFiles:
    'Haz commit de estos archivos para que los tengan los worktrees nuevos. No estorban a quien no use Telar.',
  addToPath: 'Añade {{folder}} a tu PATH para que la shell encuentre `telar`.',
  unguarded:
    '{{name}} solo recibe las herramientas MCP, sin guardián: nada le impide actuar sin haber reservado un trabajo.',
  restartClaude:
    'Reinicia Claude Code aquí, confía en la carpeta y aprueba el servidor MCP «telar» cuando lo pida.',
  restartCodex:
    'Reinicia Codex aquí, confía en la carpeta y acepta los hooks nuevos en /hooks. Hasta entonces los ignora.',
  codexSandbox:
    'El sandbox de Codex bloquea las conexiones locales, así que su agente llega a Telar por las herramientas MCP, no por el comando.',
  restartGemini: 'Reinicia Gemini CLI aquí.',
  enableInCursor: 'Activa el servidor MCP «telar» en los ajustes de Cursor.',
  notTelars: 'No lo escribió Telar',
  halfABlock: 'solo tiene una de las líneas «{{begin}}» y «{{end}}»',
  notJson: 'la línea {{line}} no es JSON válido: {{cause}}',
  fileNotAnObject: 'el archivo no es un objeto JSON',
  notUtf8: 'no está guardado como UTF-8',
  notAList: '{{field}} no es una lista',
  notAnObject: '{{field}} no es un objeto JSON',
};
