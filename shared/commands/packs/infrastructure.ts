import type { Pack } from './pack.ts';

const terraform = 'terraform|tofu|terragrunt';
const verbs = 'destroy|nuke|wipe|teardown|erase|delete|drop|truncate|rollback|publish|unpublish';

export const infrastructure: Pack = {
  irreversible: [
    {
      name: 'packs.tearDown',
      forms: [
        `${terraform} destroy|destroy-all`,
        `${terraform} apply -destroy|--destroy|-replace|--replace`,
        'terragrunt run-all|run|stack ... destroy',
        'pulumi destroy|down',
        'cdk|aws-cdk|cdktf|cdktf-cli destroy',
        'serverless|sls|sst remove',
        'sam|chalice|amplify delete',
        'amplify env remove',
        'ampx sandbox delete',
        'copilot app|env|svc|job|pipeline delete',
        'zappa undeploy',
        'azd down',
        'kamal remove',
        'kamal accessory remove',
        'juju destroy-*',
      ],
    },
    {
      name: 'packs.infrastructureState',
      forms: [
        `${terraform} state rm|push`,
        `${terraform} workspace delete`,
        `${terraform} force-unlock`,
        'pulumi stack|state|env rm|remove|delete',
      ],
    },
    {
      name: 'packs.ownDestroy',
      forms: [
        `* ${verbs}`,
        `* * ${verbs}`,
        `* * * ${verbs}`,
        // An agent tries out the project's own program all day, so there only the gravest words count.
        './* destroy|nuke|wipe|teardown',
        '*|./* db|database drop|reset',
        '*|./* db:drop|db:reset|db:wipe',
        '*|./* migrate|migration down|revert|reset|fresh',
      ],
      unless: ['help|cache|config|alias|plugin|completion'],
    },
    {
      name: 'packs.storedSecrets',
      forms: [
        'vault|bao kv destroy',
        'vault|bao kv metadata delete',
        'vault|bao secrets|auth disable',
        'vault|bao delete',
        'doppler secrets|configs|projects delete',
      ],
    },
  ],
};
