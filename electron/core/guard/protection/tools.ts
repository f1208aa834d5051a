/** A program that deploys, known by its configuration. */
export interface DeployTool {
  name: string;
  /** Tried on a path in the project. */
  files: RegExp;
  /** The commands by which it changes production, the usual one first. */
  match: string[];
  /** A command of its that changes nothing. */
  look?: string;
  /** The variable from which it takes its login. */
  token?: string;
}

export const deployTools: DeployTool[] = [
  {
    name: 'Fly.io',
    files: /(^|\/)fly([.-][\w-]+)?\.toml$/,
    match: ['fly deploy', 'flyctl deploy', 'fly ssh', 'flyctl ssh'],
    look: 'fly status',
    token: 'FLY_API_TOKEN',
  },
  {
    name: 'Vercel',
    files: /(^|\/)(vercel\.json|\.vercel\/project\.json)$/,
    match: ['vercel --prod', 'vercel --target=production', 'vercel promote', 'vercel rollback'],
    look: 'vercel ls',
    token: 'VERCEL_TOKEN',
  },
  {
    name: 'Netlify',
    files: /(^|\/)netlify\.toml$/,
    match: ['netlify deploy --prod', 'netlify deploy -p', 'netlify-cli deploy --prod', 'ntl deploy --prod'],
    look: 'netlify status',
    token: 'NETLIFY_AUTH_TOKEN',
  },
  {
    name: 'Cloudflare',
    files: /(^|\/)wrangler\.(toml|jsonc?)$/,
    match: ['wrangler deploy', 'wrangler pages deploy', 'wrangler versions deploy', 'wrangler rollback'],
    look: 'wrangler deployments list',
    token: 'CLOUDFLARE_API_TOKEN',
  },
  {
    name: 'Serverless',
    files: /(^|\/)serverless\.(ya?ml|ts|js|json)$/,
    match: ['serverless deploy', 'sls deploy', 'serverless rollback', 'sls rollback'],
    look: 'serverless info',
  },
  {
    name: 'Firebase',
    files: /(^|\/)firebase\.json$/,
    match: ['firebase deploy', 'firebase-tools deploy'],
    token: 'FIREBASE_TOKEN',
  },
  {
    name: 'Kamal',
    files: /(^|\/)config\/deploy(\.prod\w*)?\.yml$/,
    match: ['kamal deploy', 'kamal redeploy', 'kamal rollback', 'kamal setup', 'kamal app exec'],
    look: 'kamal app logs',
    token: 'KAMAL_REGISTRY_PASSWORD',
  },
  {
    name: 'Capistrano',
    files: /(^|\/)config\/deploy\/production\.rb$/,
    match: ['cap production'],
  },
];
