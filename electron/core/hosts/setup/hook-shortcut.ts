import { homedir } from 'node:os';
import { dataFiles, dataFolder } from '#shared/folders.ts';
import { shellWord } from '#shared/shell-words.ts';

/**
 * The part of the launcher that puts an event to a live core with curl, in a fraction of the time that Node takes
 * to start. Only a clear answer ends it. With anything else the same event goes to `command`, which fails closed.
 * The key goes through a pipe, where other users of the machine cannot see it.
 */
export function hookShortcut(command: string): string {
  const { TELAR_HOME: _chosen, ...env } = process.env;
  const usualHome = dataFolder({ platform: process.platform, env, userHome: homedir() });
  return `usual_home=${shellWord(usualHome)}
endpoint="\${TELAR_HOME:-$usual_home}/${dataFiles.endpoint}"
if [ "$1" = hook ] && [ -z "$TELAR_SESSION$TELAR_TOKEN" ] && [ -r "$endpoint" ] && command -v curl >/dev/null; then
  IFS='"' read -r _ _ _ url _ _ _ key _ _ pid <"$endpoint"
  pid=\${pid#:}
  event=$(cat)
  answer=$(kill -0 "\${pid%\\}}" 2>/dev/null && printf %s "$event" |
    curl -qfs -m 4 --noproxy '*' -K /dev/fd/3 -H "Telar-Cwd: $PWD" --data-binary @- "$url/hooks/$2\${3:+?user}" 2>/dev/null 3<<END
header = "Authorization: Bearer $key"
END
  ) || answer=
  next_line='
:'
  case $answer in
    [02]:*)
      printed=\${answer#?:}
      printf %s "\${printed%%"$next_line"*}"
      [ "\${answer%%:*}" = 0 ] && exit 0
      printf '%s\\n' "\${printed#*"$next_line"}" >&2
      exit 2 ;;
  esac
  printf %s "$event" | ${command}
  exit
fi`;
}
