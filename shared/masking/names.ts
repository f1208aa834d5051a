const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

const secretWord =
  /secret|passw|passphrase|token|credential|private|webhook|(key|pass|pwd|auth)s?$|^(pw|pin|code|salt|pepper|seed|sig|signature|dsn|cookie|jwt|otp|hmac|bearer|authorization|mnemonic)$/;

/** A name that ends in one of these says where or how, even if it says so of a secret: TOKEN_URL, KEY_FILE. */
const settingEndings = words(`
  env environment target stage mode level debug format type kind version name title label tag prefix suffix
  host hosts hostname server domain port url uri endpoint origin origins address addr base proxy protocol scheme
  region zone bucket project namespace cluster queue topic channel database db schema table user username email from
  path file dir directory folder root home locale lang language tz timezone currency charset encoding
  driver connection adapter provider engine backend model algorithm method mailer disk store branch
  timeout ttl interval expiry expires expiration lifetime in size limit length count max min ms seconds
  enabled disabled options id`);

function wordsOf(name: string): string[] {
  return name
    .replaceAll(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => word !== '');
}

/** What the name of a variable or a field says of its value. */
export function kindOfName(name: string): 'secret' | 'setting' | 'unknown' {
  const all = wordsOf(name);
  const last = all.at(-1) ?? '';
  const speaksOfSecret = all.some((word) => secretWord.test(word));
  // To know a webhook's address, or the id of a secret, is often to have it.
  const isSecretItself = speaksOfSecret && (last === 'id' || all.includes('webhook') || all[0] === 'secret');
  if (settingEndings.has(last) && !isSecretItself) return 'setting';
  return speaksOfSecret ? 'secret' : 'unknown';
}

/** Whether a run of at least `shortest` letters and digits in it is no word and no small number. */
export function looksRandom(text: string, shortest: number): boolean {
  return text
    .split(/[^A-Za-z\d]+/)
    .some(
      (run) =>
        run.length >= shortest && (run.length >= 20 || /\d/.test(run) || /([a-z][A-Z].*){3}/.test(run)),
    );
}
