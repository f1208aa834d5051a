import type { Pack } from './pack.ts';

const terraform = 'terraform|tofu|terragrunt';
const removing = ['destroy', 'nuke', 'wipe', 'teardown', 'erase', 'delete', 'drop', 'truncate', 'purge'];
const verbs = [...removing, 'forget', 'terminate', 'rollback', 'publish', 'unpublish'].join('|');
const joinedVerbs = removing.flatMap((verb) => [`${verb}-*`, `${verb}_*`, `*:${verb}`]).join('|');
const milderVerbs = 'remove|rm|reset|prune|clear|flush';
/** A tool asks first only before what it cannot take back. */
const unasked = '-y|--yes|--force|--confirm';
const ownSettings = ['help|config|alias|plugin|completion', '... cache|cache:*|*-cache'];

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
        `* ... ${milderVerbs} ${unasked}`,
        // An agent tries out the project's own program all day, so there only the gravest words count.
        './* destroy|nuke|wipe|teardown',
        '*|./* --destroy|--nuke|--wipe|--drop=|--drop=-*|--drop-all|--delete-all|--erase-all',
        '*|./* db|database drop|reset',
        '*|./* db:drop|db:reset|db:wipe',
        '*|./* migrate|migration down|revert|reset|fresh',
      ],
      unless: ownSettings,
    },
    // Further on, or with a dot or a slash, such a word is more often the name of a file or a component.
    { name: 'packs.ownDestroy', forms: [`* ${joinedVerbs}`], unless: [...ownSettings, '*.*|*/*'] },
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
