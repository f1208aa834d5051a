import type { Pack } from './pack.ts';

export const clouds: Pack = {
  irreversible: [
    {
      name: 'packs.storedObjects',
      forms: [
        'aws s3 rm|rb',
        'aws s3 sync ... s3://* --delete',
        'gsutil|s3cmd|s5cmd|mc rm|rb|del',
        'gsutil rsync -d',
        'gcloud storage rm',
        'gcloud storage rsync --delete-unmatched-destination-objects',
        'az storage ... remove|delete-batch',
        'azcopy rm|remove',
        'rclone delete|deletefile|purge|sync',
        'bq rm',
      ],
      unless: ['help', '... help $', 'rsync -n', 'delete|purge|sync -n'],
    },
    {
      name: 'packs.cloudResources',
      forms: [
        'aws * delete-*|batch-delete-*|admin-delete-*|terminate-*|purge-*|deregister-image|release-address|schedule-key-deletion|close-account',
        'aws-nuke|cloud-nuke',
        'eb terminate',
        'gcloud|az ... delete|destroy|purge',
        'az deployment ... create --mode=Complete',
      ],
      unless: [
        'help|config|extension',
        '... help $',
        '* delete-tags|delete-message|delete-message-batch',
        '--generate-cli-skeleton',
      ],
    },
    {
      name: 'packs.hostedResources',
      forms: [
        'heroku destroy|*:destroy|*:delete|addons:remove|pg:reset|pg:copy|pg:push|pg:backups:restore',
        'fly|flyctl destroy',
        'fly|flyctl apps|app|volumes|volume|vol|machine|machines|m|postgres|pg|mpg|redis|storage|orgs destroy|delete|remove|rm',
        'vercel|vc rm|remove',
        'vercel|vc project|projects|env|domains|dns|blob|integration-resource rm|remove|del',
        'netlify|netlify-cli|ntl sites:delete|blobs:delete',
        'wrangler ... delete|delete-*|purge',
        'firebase|firebase-tools *:delete|database:remove|hosting:disable|functions:secrets:destroy',
        'supabase projects|branches|functions|storage delete|rm',
        'railway delete|down',
        'railway variables --unset',
        'railway project|volume|environment|service delete',
        'doctl|linode-cli|hcloud|scw|vultr-cli|oci|openstack|ibmcloud ... delete|rm|terminate',
        'neon|neonctl|pscale|turso|atlas|render|koyeb ... delete|destroy',
        'neon|neonctl branches reset',
        'dokku *:destroy',
        'cf delete|delete-*',
      ],
      unless: ['help|auth|context|config'],
    },
    {
      name: 'packs.remoteDelete',
      forms: ['curl ... http://*|https://* -X=DELETE|--request=DELETE'],
      unless: ['... *://localhost*|*://127.*|*://0.0.0.0*|*://[::1]*'],
    },
  ],
};
