/** What Claude Code and Codex send, as far as Telar reads it. */
export interface HookEvent {
  hook_event_name: string;
  /** Not sent: it is the argument of the hook. */
  host: string;
  transcript_path?: string | null;
  agent_transcript_path?: string | null;
  session_id?: string;
  agent_id?: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  tool_use_id?: string;
  source?: string;
  stop_hook_active?: boolean;
  cursor_version?: string;
}

/** How a hook answers. Only exit code 2 with text on standard error is a refusal in every host. */
export type HookAnswer = { refuse: string } | { output?: object };

export function withContext(event: HookEvent, additionalContext: string): HookAnswer {
  return { output: { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext } } };
}
