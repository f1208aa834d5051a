export const hosts = {
  notASubagent: 'No hook has said that this call is from a subagent.',
  foreignToken: 'That token was not delegated by this session.',
  folderGone: { text: '{{folder}} is gone.', advice: 'Add the project again where it is now.' },
  damagedFile: { text: '{{file}} is damaged.', advice: 'Bring it back from version control, or delete it.' },
  commitFiles: 'Commit these files, so that new worktrees have them. They lock out nobody who lacks Telar.',
  addToPath: 'Add {{folder}} to your PATH, so that shells find `telar`.',
  unguarded:
    '{{name}} gets the MCP tools only, and is not guarded: nothing stops it from acting without claimed work.',
  restartClaude:
    'Restart Claude Code here, trust the folder, and approve the MCP server "telar" when it asks.',
  restartCodex:
    'Restart Codex here, trust the folder, and trust the new hooks in /hooks. Until then it skips them.',
  codexSandbox:
    "Codex's sandbox blocks loopback, so its agent reaches Telar by the MCP tools, not the command.",
  restartGemini: 'Restart Gemini CLI here.',
  enableInCursor: 'Enable the MCP server "telar" in the settings of Cursor.',
  notTelars: 'Telar did not write it',
  halfABlock: 'it has only one of the lines "{{begin}}" and "{{end}}"',
  notJson: 'line {{line}} is not valid JSON: {{cause}}',
  fileNotAnObject: 'the file is not a JSON object',
  notUtf8: 'it is not saved as UTF-8',
  notAList: '{{field}} is not a list',
  notAnObject: '{{field}} is not a JSON object',
} as const;
