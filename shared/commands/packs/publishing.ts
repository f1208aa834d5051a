import type { Pack } from './pack.ts';

export const publishing: Pack = {
  irreversible: [
    {
      name: 'packs.publish',
      forms: [
        'npm|pnpm|yarn|bun|deno|jsr|lerna|changeset|vsce|ovsx|wasm-pack publish',
        'yarn npm publish',
        'yarn workspace|workspaces ... publish',
        'nx release publish',
        'np|semantic-release|release-it',
        'twine upload',
        'setup.py ... upload',
        'poetry|uv|hatch|flit|pdm|rye|maturin|cargo publish',
        'cargo release -x|--execute',
        'gem|nuget|choco push',
        'rake release',
        'dotnet nuget push',
        'mvn|mvnw ... deploy|release:perform',
        'gradle|gradlew|sbt ... publish|*:publish|publishPlugins|publishSigned|publishTo*Central*|publishToSonatype|publishAndRelease*',
        'mix hex.publish',
        'dart|flutter pub publish',
        'pod trunk push',
        'cabal upload --publish',
        'luarocks|anaconda|conan upload',
        'ansible-galaxy collection publish',
        'helm|docker|podman push',
        'docker image|manifest|compose push',
        'docker ... build|bake --push',
      ],
      unless: [
        'publish -n',
        '--registry=http://localhost*|--registry=http://127.*',
        '... localhost:*|127.0.0.1:*|oci://localhost*',
      ],
    },
    {
      name: 'packs.release',
      forms: [
        'gh|glab release create|new',
        'gh release upload --clobber',
        'goreleaser release',
        'goreleaser $',
      ],
      unless: ['-d|--draft', '--snapshot', '--skip=*publish*'],
    },
    {
      name: 'packs.withdraw',
      forms: [
        'npm|pnpm|vsce unpublish',
        'npm|pnpm deprecate',
        'npm owner rm|remove',
        'cargo|gem yank',
        'nuget delete',
        'dotnet nuget delete',
        'mix hex.retire',
        'pod trunk delete|deprecate',
        'crane|skopeo delete',
      ],
      unless: ['--undo'],
    },
  ],
};
