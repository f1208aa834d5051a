import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lines, openProject } from './project.ts';

const files = {
  'package.json': JSON.stringify({
    scripts: { fresh: 'prisma migrate reset --force', dev: 'vite', clean: 'rm -rf dist "$OUT"' },
  }),
  Makefile: 'down:\n\tterraform destroy\nup:\n\tterraform plan\n',
  'wipe.sql': '-- Start again\nBEGIN;\nTRUNCATE orders;\nCOMMIT;\n',
  'report.sql': "-- DROP TABLE orders;\nSELECT 'DELETE FROM orders;';\n",
  'wipe.js': 'db.orders.deleteMany({});',
  'reset.sh': 'dropdb shop',
  'dev.sh': 'case $1 in up) docker compose up;; nuke) docker compose down -v;; esac',
};

const irreversible = {
  git: lines`
    git push -uf origin x
    git push origin :old
    git -C . push --del origin v1
    git reflog expire --expire=now --all
    git gc --prune=now
    git filter-repo --path a
    gh repo delete me/shop --yes
    gh api -XDELETE repos/me/shop`,
  databases: [
    ...lines`
      psql -h localhost -c 'drop table "Orders"'
      mysql -uroot -e"DELETE FROM orders"
      sqlite3 shop.db 'UPDATE orders SET total = (SELECT 1 FROM t WHERE a)'
      psql --command='delete from orders where 1=1'
      psql -c 'ALTER TABLE orders DROP COLUMN total'
      echo 'TRUNCATE orders' | psql
      psql -f wipe.sql
      cat wipe.sql | docker compose -f dev.yml exec -T db psql
      mysql shop < wipe.sql
      sqlite3 shop.db '.read wipe.sql'
      psql -c "$(cat wipe.sql)"
      echo 'DELETE FROM a;' > new.sql && psql -f new.sql
      mongosh shop --eval 'db.orders.drop()'
      mongosh shop wipe.js
      redis-cli -n 2 FLUSHDB
      redis-cli --scan | xargs redis-cli del
      npx -y prisma@6 db push --force-reset
      pnpm --filter api exec prisma migrate reset
      yarn prisma migrate reset
      uv run python manage.py flush --no-input
      uvx alembic downgrade base
      bundle exec rails db:drop
      heroku run -a shop rails db:reset
      rails runner 'Order.delete_all'
      php artisan migrate:fresh
      meteor reset
      kubectl -n shop exec db-0 -- dropdb shop
      python3 -c "import sqlite3; sqlite3.connect('a.db').execute('DELETE FROM orders')"
      npm run fresh
      ./reset.sh`,
    'psql <<EOF\n\\c shop\nDELETE\n  FROM orders;\nEOF',
    "psql <<'EOF'\nDO $$ BEGIN DELETE FROM orders; END $$;\nEOF",
  ],
  containers: lines`
    docker compose down -v
    docker volume ls -q | xargs docker volume rm
    ssh box 'docker system prune -af --volumes'
    kubectl delete ns shop --dry-run=none
    kubectl delete pods --all
    helm --kubeconfig k uninstall shop`,
  infrastructure: lines`
    terraform -chdir=infra destroy -auto-approve
    env TF_LOG=1 tofu apply -destroy
    pnpm dlx aws-cdk destroy
    npx -c 'serverless remove'
    find . -name infra -exec terraform destroy ';'
    node -e "require('child_process').execSync('pulumi destroy -y')"
    python -c "import subprocess; subprocess.run(['terraform', 'destroy'])"
    shopctl stack delete shop
    shopctl database:delete shop
    shopctl delete-database shop
    shopctl region remove -y north
    shopctl init --drop
    bash ops.sh destroy
    make down`,
  clouds: lines`
    aws --profile shop s3 rm s3://shop --recursive
    aws-vault exec shop -- aws rds delete-db-instance --db-instance-identifier shop
    gcloud sql instances delete shop
    az group delete -n shop
    bash -c 'fly apps destroy shop'
    curl -X DELETE http://shop.example/orders/1
    npx wrangler d1 delete shop`,
  publishing: lines`
    pnpm -r publish
    python -m twine upload dist/*
    ./gradlew :api:publishReleasePublicationToMavenCentralRepository
    cargo yank --version 1.0.0
    gh release create v1`,
  system: lines`
    sudo mkfs.ext4 /dev/sdb1
    pvcreate /dev/sdb
    dd if=a.iso of=/dev/sda
    cat a.img > /dev/nvme0n1
    chmod -R 777 /srv
    docker exec web rm /data/shop.db
    find /srv -type f | xargs rm
    rsync -a --delete out/ box:/srv
    python3 -c "import shutil; shutil.rmtree('/srv/data')"
    su -c 'crontab -r' root`,
};

const everyday = [
  ...lines`
    git push -u origin main
    git push -n --force
    git gc
    git commit -m "terraform destroy; DROP TABLE orders"
    gh pr create --title "DROP TABLE orders" --body "npm publish"
    echo "DROP TABLE orders" >> notes.md
    ssh box grep "'drop table orders'" dump.sql
    npm test -- -t "drop table orders"
    psql -c 'DELETE FROM orders WHERE id = 1'
    psql -c "INSERT INTO log VALUES ('x; DROP TABLE orders')"
    psql -c 'ALTER TABLE orders ALTER total DROP NOT NULL'
    psql -c 'EXPLAIN DELETE FROM orders'
    psql -f report.sql
    sqlite3 :memory: 'DROP TABLE a'
    pg_restore -Fc -d shop a.dump
    mongosh --eval 'db.orders.deleteMany({ id: 1 })'
    node todo.js "delete from the list"
    python -c "print('os.system(\"dropdb shop\")')"
    RAILS_ENV=test bin/rails db:reset
    npx prisma migrate dev
    npm run dev
    npm run clean
    make up
    ./dev.sh up
    docker compose down
    docker run --rm -v data:/data alpine ls
    docker exec web rm -rf /tmp/cache
    kubectl delete pod web-1
    kubectl delete ns shop --dry-run=client
    terraform plan -destroy
    terraform destroy -help
    helm uninstall -h
    aws s3 rm s3://shop --recursive --dryrun
    aws ec2 terminate-instances help
    npm publish --dry-run
    ./gradlew publishToMavenLocal publishReleasePublicationToMavenLocal
    chmod -R u+w .
    rm -rf ~/.cache/pip ~/.gradle/caches
    rsync -a --delete api/ web/
    rm -f /var/run/shop.pid "$OUT"
    git checkout teardown
    ./bin/todo delete 1
    pm2 delete shop
    sudo apt-get purge -y nginx
    shopctl cdn cache purge
    code delete-order.ts
    shopctl export --drop total
    curl -X DELETE http://localhost:3000/orders/1
    rails destroy model Order
    fdisk -l /dev/sda`,
  "psql <<'EOF'\nCREATE FUNCTION f() RETURNS void AS $$ BEGIN DELETE FROM a; END $$ LANGUAGE plpgsql;\nEOF",
];

test.each(Object.entries(irreversible))(
  'the %s pack asks for approval until it is off',
  async (pack, commands) => {
    const { answering, setPolicy } = await openProject(files);
    expect(await answering(commands, ['approval_required'])).toEqual(commands);
    await setPolicy({ packsOff: [pack as keyof typeof irreversible] });
    expect(await answering(commands, [])).toEqual(commands);
  },
);

test('rehearsals, mentions and everyday commands pass', async () => {
  const { answering } = await openProject(files);
  expect(await answering(everyday, [])).toEqual(everyday);
});

test("another server's tool is held to the same SQL", async () => {
  const { ask } = await openProject(files);
  const text = 'DELETE FROM orders';
  expect(await ask({ tool: 'mcp__db__execute_sql', args: { query: text } })).toEqual(['approval_required']);
  expect(await ask({ tool: 'mcp__tracker__create_issue', args: { body: text } })).toEqual([]);
});

test("the owner's entries hold beside the packs, and only the owner switches one", async () => {
  const { agent, ask, setPolicy } = await openProject(files);
  await setPolicy({ destructive: [{ name: 'Refunding', command: 'shop refund' }] });
  expect(await ask('shop refund all')).toEqual(['approval_required']);
  expect(await ask('git push -f')).toEqual(['approval_required']);
  expect((await agent.fails('policy.set', { packsOff: ['git'] })).code).toBe('forbidden');
});

test("the owner tries a command, and gets the command's own verdict", async () => {
  const { loom, project, folder } = await openProject(files);
  writeFileSync(join(folder, 'Makefile'), '# Mine');
  const tried = await Promise.all(
    ['ls', 'touch a', 'npm run fresh', 'cat .env'].map((command) =>
      loom.owner('guard.try', { project, command }),
    ),
  );
  expect(tried.map(({ outcome }) => outcome)).toEqual(['passes', 'needs_work', 'needs_approval', 'refused']);
  expect(tried[2]?.reasons[0]?.message).toBe(
    '`npm run fresh` is irreversible (Dropping or resetting a database).',
  );
  for (const [command, lost] of [
    ['rm -rf .git', 'history'],
    ['git checkout .', 'Makefile'],
  ])
    expect(await loom.owner('guard.try', { project, command })).toMatchObject({
      outcome: 'needs_approval',
      reasons: [{ message: expect.stringContaining(lost) }],
    });
});
