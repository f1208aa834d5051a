export const hosts = {
  notASubagent: 'No hook has said that this call is from a subagent.',
  foreignToken: 'That token was not delegated by this session.',
  folderGone: { text: '{{folder}} is gone.', advice: 'Add the project again where it is now.' },
  damagedFile: { text: '{{file}} is damaged.', advice: 'Bring it back from version control, or delete it.' },
  notTelars: 'Telar did not write it',
  halfABlock: 'it has only one of the lines "{{begin}}" and "{{end}}"',
  notJson: 'line {{line}} is not valid JSON: {{cause}}',
  fileNotAnObject: 'the file is not a JSON object',
  notUtf8: 'it is not saved as UTF-8',
  notAList: '{{field}} is not a list',
  notAnObject: '{{field}} is not a JSON object',
  nextInClaude:
    'Restart Claude Code here, trust the folder, and approve the MCP server "telar" when it asks.',
  nextInCodex:
    'Restart Codex here, trust the folder, and trust the new hooks in /hooks. Until then it skips them.',
  nextInGemini: 'Restart Gemini CLI here, and trust the folder. Until then it skips every hook.',
  nextInOpenCode: 'Restart OpenCode here.',
  nextInCursor: 'Trust the workspace in Cursor, and enable the MCP server "telar" in its settings.',
  nextInCopilot: 'Restart Copilot CLI here, and trust the folder.',
  commitFiles:
    "Commit the project's files, so that new worktrees have the MCP tools. They lock out nobody who lacks Telar.",
  addToPath: 'Add {{folder}} to your PATH, so that shells find `telar`.',
  noHook: '{{title}} would find no hook of Telar here, and run unguarded.',
  onlyAtTheTop: '{{title}} would run unguarded if it were started in a subfolder.',
  noLauncher: 'The launcher in ~/.local/bin is gone, so the hook of {{title}} does nothing.',
  switchedOff: { text: '{{setting}} in {{file}} switches the hook off.', advice: 'Take that setting out.' },
  skippedByVariable: {
    text: '{{name}} is set, which makes the host skip the hook.',
    advice: 'Take that variable out of your environment.',
  },
  hooksUntrusted: {
    text: 'Codex skips the hook of Telar, because you have not trusted it as it is now.',
    advice: 'Start Codex, and trust the hooks in /hooks.',
  },
  folderUntrusted: {
    text: 'Gemini CLI skips every hook in this folder, because you have not trusted it.',
    advice: 'Start Gemini CLI there, and trust the folder.',
  },
  sameCallTwice: {
    text: 'Another agent has just made the very same call, and Telar cannot tell which of you this is.',
    advice: 'Name the work by its id, or make the call again in half a minute.',
  },
  projectInUse: {
    text: 'An agent holds {{work}} in this project.',
    advice: 'Wait for it, or take that work back, and then remove the project.',
  },
  leftOpen: 'The agent stopped, and this stays open. {{why}}',
  resumed: 'The agent went on with it.',
} as const;
