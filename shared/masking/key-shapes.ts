import { dotsFor } from './finder.ts';

/** Keys that their issuers mark, so that they are known without the vault. */
const issued = [
  /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}/, // GitHub
  /gl(?:pat|dt|rt|ptt)-[\w-]{20,}/, // GitLab
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|sk-[A-Za-z\d]{32,}/, // Anthropic, OpenAI and their like
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{24,}/, // Stripe
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/, // AWS
  /AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{24,}/, // Google
  /(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{15,}/, // Slack
  /npm_[A-Za-z\d]{36,}|pypi-AgE[\w-]{50,}|dckr_pat_[\w-]{24,}|hf_[A-Za-z\d]{30,}/, // Registries
  /SG\.[\w-]{20,}\.[\w-]{40,}|do[opr]_v1_[a-f\d]{64}|shp(?:at|ca|ss)_[a-f\d]{32}/, // SendGrid, DigitalOcean, Shopify
  /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  /delegate_[\w-]{43}/, // Telar, for a delegated session
  /eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/, // A signed web token
];

/** The first group of each is what gives the secret away, and stays. */
const introduced = [
  // Lines of base64, whether broken by line breaks or by their escapes.
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:(?:\s|\\[nr]){1,80}[A-Za-z\d+/=]{16,})+(?:(?:\s|\\[nr]){1,80}[A-Za-z\d+/=]+(?=(?:\s|\\[nr]){1,80}-----END))?/g,
  // A password with no digit, or with the marks of a placeholder, is more likely an example.
  /(:\/\/[\w.%-]{0,64}:)(?=[^\s@/]{0,200}\d)[^\s@/$<{"']{8,200}(?=@)/g,
];

const issuedKey = new RegExp(`(?<![\\w-])(?:${issued.map(({ source }) => source).join('|')})`, 'g');

/** Blots what has the shape of a key, whether or not the vault holds it. */
export function blotKeyShapes(text: string): string {
  if (text.length < 16) return text;
  return introduced.reduce(
    (blotted, shape) =>
      blotted.replaceAll(shape, (whole, lead: string) => lead + dotsFor(whole.slice(lead.length))),
    text.replaceAll(issuedKey, dotsFor),
  );
}
