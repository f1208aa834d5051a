import { expect, test } from 'vitest';
import { passesOffline } from '#core/guard/offline.ts';
import { isPrivateUnder } from '#shared/commands/private-paths.ts';
import { lines, openProject } from './project.ts';

const files = {
  '.env.production': 'STRIPE_KEY=sk_live_1',
  '.env.example': 'STRIPE_KEY=yours',
  '.env.test': 'PORT=3001',
  '.npmrc': 'save-exact=true\n//registry.npmjs.org/:_authToken=${NPM_TOKEN}',
  'web/.npmrc': '//registry.npmjs.org/:_authToken=npm_1',
  'certs/ca.pem': '-----BEGIN CERTIFICATE-----',
  'certs/site.pem': '-----BEGIN PRIVATE KEY-----',
  'test/site.pem': '-----BEGIN PRIVATE KEY-----',
  'android/release.jks': '\0\0\0\u0002binary',
  'api/a.ts': 'refund',
};

const revealing = {
  environment: lines`
    cat .env.production
    grep -r STRIPE .
    cat /proc/self/environ
    env
    sudo printenv | sort
    env | grep -i token
    env > all && cat all
    export -p
    set
    docker exec web env
    printenv GITHUB_TOKEN
    echo "key: $STRIPE_SECRET_KEY"
    node -p process.env
    python3 -c 'import os; print(dict(os.environ))'`,
  keys: lines`
    cat certs/site.pem
    grep -r BEGIN certs
    cat ~/.ssh/id_ed25519
    gpg --export-secret-keys -a`,
  logins: lines`
    cat ~/.aws/credentials
    jq . ~/.docker/config.json
    cat web/.npmrc
    gh auth token
    echo $(gcloud auth print-access-token)
    gh auth token 2>/dev/null
    kubectl get secret db -o json | jq .data`,
};

const quiet = [
  ...lines`
    cat .env.example .env.test .npmrc certs/ca.pem test/site.pem
    cat ~/.ssh/id_ed25519.pub ~/.aws/config
    cp .env.example .env.local
    grep -r refund .
    rg refund
    source .env.production && npm start
    uv run --env-file .env.production app.py
    uvicorn app --env-file .env.production --ssl-keyfile certs/site.pem
    yq .tls.key values.yaml
    env | grep -i proxy
    env | cut -d= -f1
    env PORT=1 npm start
    printenv PATH
    set -euo pipefail
    yarn export
    node -e 'console.log(process.env.PORT)'
    echo "token=$NPM_TOKEN" > out
    gh auth status
    gh auth token >/dev/null
    GH_TOKEN=$(gh auth token) npm start
    curl -H "Authorization: Bearer $(gcloud auth print-access-token)" https://example.test
    aws ecr get-login-password | docker login --password-stdin ecr
    kubectl get secrets`,
  'echo "${API_KEY:+set}"',
];

test.each(Object.entries(revealing))('the %s pack refuses until it is off', async (pack, commands) => {
  const { answering, setPolicy } = await openProject(files);
  expect(await answering(commands, ['outside_authority'])).toEqual(commands);
  await setPolicy({ packsOff: [pack as keyof typeof revealing] });
  expect(await answering(commands, [])).toEqual(commands);
});

test('examples, public keys, settings with no token and secrets that are only used pass', async () => {
  const { answering } = await openProject(files);
  expect(await answering(quiet, [])).toEqual(quiet);
});

test.each(['cat .env.production', 'gh auth token'])(
  '%s is pointed to the vault, and refused with no core',
  async (command) => {
    const { agent, folder } = await openProject(files);
    expect((await agent('guard.check', { command })).reasons[0]?.message).toContain('telar run --secret');
    expect(passesOffline({ command }, folder)).toBe(false);
    expect(passesOffline({ command: 'env' }, folder)).toBe(false);
    expect(passesOffline({ command: 'cat .env.example' }, folder)).toBe(true);
  },
);

test("by its path alone, a file that may hold a credential is private, and the owner's globs spare no example", () => {
  const isPrivate = isPrivateUnder(
    { packsOff: [], private: ['*.sample'] },
    { root: '/shop', home: '/home/ana' },
  );
  const paths = ['/shop/a/.env.local', '/shop/.npmrc', '/shop/.env.sample', '/home/ana/.aws/credentials'];
  const others = ['/shop/.env.example', '/shop/src/env.ts', '/shop/.aws/credentials'];
  expect([...paths, ...others].filter(isPrivate)).toEqual(paths);
});
