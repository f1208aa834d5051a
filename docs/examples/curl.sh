#!/bin/sh
# The main job over HTTP, with curl and jq. A core must be running: the app, or `telar serve`.
set -eu
endpoint="${TELAR_HOME:-$HOME/.local/share/telar}/endpoint.json"

telar() {
  # The key goes through standard input, where other users of the machine cannot see it.
  jq -r '"Authorization: Bearer " + .key' "$endpoint" |
    curl -sS --fail-with-body -H @- -H 'Telar-Session: curl' "$(jq -r .url "$endpoint")/v1/$1" -d "$2"
}

id=$(telar work.start '{"title": "Try Telar with curl"}' | jq -r .work.id)
telar work.log "$(jq -n --arg id "$id" '{$id, text: "Made a request"}')" >/dev/null
telar work.close "$(jq -n --arg id "$id" '{$id, result: "It answers", verification: "Run this again"}')" |
  jq -r '.work | "\(.id) is \(.status)"'
