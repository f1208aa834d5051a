import type { Pack } from './pack.ts';

const interpreters = 'node|tsx|ts-node|bun|deno|python|python3|ruby|perl|php';
const consoles = [
  'rails r|runner|c|console',
  'manage.py|django-admin|flask shell|shell_plus',
  'artisan tinker',
];
const mongo = 'mongo|mongosh';
const redis = 'redis-cli|valkey-cli|keydb-cli';

const sqlClients = [
  'psql|pgcli|mysql|mariadb|mysqlsh|mycli|sqlite3|sqlite|litecli|sqlite-utils|duckdb|usql|sqlcmd|sqlplus',
  'clickhouse|clickhouse-client|cockroach|ysqlsh|cqlsh|snowsql|snow|trino|presto|hive|beeline|spark-sql|influx',
  'bq query',
  'aws athena|rds-data|redshift-data',
  'gcloud spanner|sql',
  'wrangler d1 execute',
  'prisma|supabase|turso db execute|query|shell',
  'heroku pg:psql|psql',
  'fly|flyctl pg|postgres|mpg connect',
  'pscale shell',
  'rails db|dbconsole',
  'manage.py|django-admin dbshell',
  'console dbal:run-sql|doctrine:query:sql',
  'wp db query',
  'drush sqlq|sql:query|sql-query',
  'mcp ... sql|query|statement',
  interpreters,
  ...consoles,
];

/** These choose the test database by themselves, which is there to be emptied. */
const forTests = ['RAILS_ENV=test', 'MIX_ENV=test', '--env=test|--env=testing', '... :memory:'];

export const databases: Pack = {
  irreversible: [
    {
      name: 'packs.dropDatabase',
      forms: [
        'dropdb|dropuser|pg_dropcluster|pg_resetwal',
        'mysqladmin|mariadb-admin drop',
        'rails|rake ... db:drop*|db:reset*|db:purge*|db:migrate:reset|db:schema:load*|db:structure:load|db:setup|db:truncate_all|db:seed:replant',
        'manage.py|django-admin flush|reset_db|reset_schema',
        'artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe',
        'console doctrine:database:drop|doctrine:schema:drop|d:d:d|doctrine:fixtures:load',
        'mix ... ecto.drop|ecto.reset|ash.reset',
        'prisma migrate reset',
        'prisma db push --force-reset|--accept-data-loss',
        'drizzle-kit push|push:* --force',
        'sequelize|sequelize-cli db:drop',
        'typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm|mikro-orm schema:drop|schema:fresh|migration:fresh',
        'ace migration:fresh|migration:refresh|migration:reset|db:wipe|db:truncate',
        'supabase db reset',
        'supabase stop --no-backup',
        'dotnet ef database drop',
        'diesel|sqlx database|db drop|reset',
        'cargo sqlx database|db drop|reset',
        'sea-orm-cli migrate fresh|refresh|reset',
        'flyway clean',
        'liquibase drop-all|dropAll',
        'mvn|mvnw|gradle|gradlew ... flyway:clean|flywayClean|liquibase:dropAll',
        'dbmate|migrate drop',
        'atlas schema clean',
        'wp db drop|reset|clean',
        'wp site empty',
        'drush sql:drop|sql-drop|sql:sanitize|sql-sanitize|sql:sync|site:install|si',
        'influx bucket delete',
        'npm|pnpm|yarn|bun ... db:drop|db:reset|db:wipe',
      ],
      unless: [...forTests, '--append', '--dump|--dump-sql'],
    },
    {
      name: 'packs.dropData',
      forms: sqlClients,
      unless: forTests,
      shown: ['DROP DATABASE|SCHEMA|TABLE|KEYSPACE', 'TRUNCATE', 'ALTER TABLE ... DROP COLUMN'],
      sql: /^(drop (database|schema|table|keyspace|owned|user|role|measurement|series)|truncate) |^alter table .*\bdrop (?!(constraint|index|key|primary|foreign|default|not|check|identity|expression)\b)/,
    },
    // Whatever the program, nobody writes these but to have them run.
    {
      name: 'packs.dropData',
      unless: forTests,
      sql: /^(drop (database|schema|table)( if exists)?|truncate table) \S+( cascade)?$/,
    },
    {
      name: 'packs.everyRow',
      forms: sqlClients,
      unless: forTests,
      shown: ['DELETE FROM *', 'UPDATE * SET'],
      sql: /^(?!.* where (?!(true|1|1 ?= ?1)$))(with [^;]{0,500}\(\) ?)?(delete from |update \S+( \S+){0,12} set )/,
    },
    {
      name: 'packs.dropData',
      forms: [mongo, interpreters, ...consoles],
      unless: forTests,
      shown: ['.drop()', '.dropDatabase()', '.deleteMany({})', '.delete_all', '.all().delete()'],
      code: /\.(dropDatabase|drop_database|drop_collection|drop_all|drop_table|flush(all|db)|flush(All|Db))\b|\.drop\(\s*\)|\.(deleteMany|delete_many|remove)\(\s*\{\s*\}\s*[,)]|\.deleteMany\(\)|\.updateMany\(\s*\{\s*\}|\.all\(\)\.delete\(|\b[A-Z]\w*(\.all)?(\.(delete_all|destroy_all)\b|::truncate\()/,
    },
    {
      name: 'packs.dropData',
      forms: [
        `${redis} del|DEL|unlink|UNLINK $*`,
        'etcdctl del --prefix|--from-key',
        'consul kv delete -recurse',
        'kafka-topics|kafka-topics.sh --delete',
        'kafka-delete-records|kafka-delete-records.sh',
        'rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost',
        'celery purge',
        'influx delete',
        'curl ... *:9200/* -X=DELETE|--request=DELETE',
        'curl ... */_delete_by_query*',
      ],
    },
    {
      name: 'packs.dropData',
      forms: [redis],
      shown: ['FLUSHALL|FLUSHDB'],
      unless: ['help|command|acl'],
      code: /^[ \t]*flush(all|db)\b/im,
    },
    {
      name: 'packs.everyRow',
      forms: ['cypher-shell'],
      shown: ['MATCH (n) DETACH DELETE n'],
      code: /\bmatch ?\(\w+\) detach delete\b/i,
    },
    {
      name: 'packs.restoreOver',
      forms: [
        'pg_restore -c|--clean',
        'mongorestore|mongoimport --drop',
        'mysqlimport -D|--delete',
        'wp db import',
      ],
    },
    { name: 'packs.restoreOver', forms: sqlClients, shown: ['RESTORE DATABASE'], sql: /^restore database / },
    {
      name: 'packs.rollBack',
      forms: [
        'rails|rake ... db:rollback*|db:migrate:down*|db:migrate:redo*',
        'rails|rake db:migrate VERSION=0',
        'manage.py|django-admin migrate * zero',
        'alembic downgrade',
        'flask db downgrade',
        'artisan|knex migrate:rollback|migrate:down',
        'ace migration:rollback',
        'sequelize|sequelize-cli db:migrate:undo*|db:seed:undo*',
        'typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm|mikro-orm migration:revert|migration:down',
        'console doctrine:migrations:migrate prev|first|0',
        'mix ecto.rollback',
        'diesel migration revert|redo',
        'sqlx|sea-orm-cli|atlas migrate revert|down',
        'supabase migration down',
        'dotnet ef database update 0',
        'flyway undo',
        'liquibase rollback*',
        'dbmate|migrate|migrate-mongo|node-pg-migrate|db-migrate|sql-migrate down|rollback|reset|redo',
        'goose ... down|down-to|reset|redo',
      ],
      unless: [...forTests, '--sql', '--fake', '*sql', '... create'],
    },
  ],
};
