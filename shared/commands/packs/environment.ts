import type { Pack } from './pack.ts';

const example = /(^|[./_-])(example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.\w+)?$|\.(ts|js|md)$/i;
/** Projects commit these with settings that are no secret. */
const shared = '.env.{test,testing,development,dev,ci}';

/** A value, other than a reference to one, for a name such as `API_KEY`; or an address with a password in it. */
const secretSetting =
  /(key|token|secret|pass(word|wd)?|credentials?)\w{0,40}["']?[ \t]{0,9}[=:][ \t]{0,9}["']?[^\s"'$]|:\/\/[^\s:/@]{1,99}:[^\s@$]{1,199}@/i;

const secretNames = ['*TOKEN', '*SECRET', '*SECRET_*', '*PASSWORD', '*_PASS', '*_KEY', 'DATABASE_URL'];

export const environment: Pack = {
  files: [
    {
      name: 'packs.envFiles',
      globs: ['.env', '.env.*', '.dev.vars', '.dev.vars.*', '/proc/*/environ'],
      except: new RegExp(`${example.source}|\\.env\\.(test|testing|development|dev|ci)$`, 'i'),
    },
    {
      name: 'packs.envFilesWithSecrets',
      globs: [
        shared,
        '?*.env',
        '.envrc',
        '.flaskenv',
        '.secrets',
        '*.tfvars',
        'secrets.{toml,json,yml,yaml}',
      ],
      except: new RegExp(`${example.source}|(example|sample|template)\\.\\w+$`, 'i'),
      holding: secretSetting,
    },
  ],
  revealing: [
    {
      name: 'packs.wholeEnvironment',
      forms: [
        'env|printenv|export|declare|typeset $',
        'heroku config $',
        'railway variables $',
        'doppler secrets $',
        'doppler secrets download --no-file',
        'infisical secrets|export $',
        'netlify env:list --plain|--json',
      ],
      unless: ['-f|-F', '--set|--unset|--only-names'],
    },
    { name: 'packs.wholeEnvironment', forms: ['set $'], unless: ['-*'] },
    {
      name: 'packs.wholeEnvironment',
      forms: ['node|bun|deno|python|python3|ruby|php'],
      shown: ['print(os.environ)', 'console.log(process.env)'],
      code: /\b(print|pprint|console\.(log|dir|table)|puts|pp?|print_r|var_dump)[ (]\s*((dict|JSON\.stringify|json\.dumps)\(){0,2}(os\.environ|process\.env|ENV(\.to_h|\.inspect)?|\$_ENV|getenv\(\))\s*([,);]|$)|^process\.env$|\bos\.environ\.items\(\)[^]{0,40}\bprint\b/,
    },
    {
      name: 'packs.secretVariable',
      forms: [
        `printenv ... ${secretNames.join('|')}`,
        `echo|printf ... ${secretNames.map((name) => `*\${${name}}*`).join('|')}`,
        `heroku config:get ${secretNames.join('|')}`,
      ],
    },
  ],
};
