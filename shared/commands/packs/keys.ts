import type { Pack } from './pack.ts';

export const keys: Pack = {
  files: [
    {
      name: 'packs.privateKeys',
      globs: [
        '~/.ssh/**',
        '~/.gnupg/**',
        '~/.config/sops/age/**',
        '~/.password-store/**',
        '~/.local/share/keyrings/**',
        '~/Library/Keychains/**',
        '/etc/shadow',
        'id_{rsa,dsa,ecdsa,ed25519}',
        'master.key',
        '*.kdbx',
      ],
      except: /\.pub$|(^|\/)(known_hosts|authorized_keys|gpg(-agent)?\.conf)(\.old)?$/,
    },
    {
      name: 'packs.keyFiles',
      globs: ['*.{pem,key,p8,ppk,p12,pfx,jks,keystore}'],
      except:
        /(^|\/)(tests?|__tests__|spec|fixtures|testdata|examples?|node_modules|site-packages)\/|debug\.keystore$/,
      // All but a file of certificates and public keys.
      holding: /PRIVATE KEY|^(?![^]*-----BEGIN )/,
    },
  ],
  revealing: [
    {
      name: 'packs.printKey',
      forms: [
        'gpg|gpg2 --export-secret-key*|--export-secret-subkeys',
        'security find-generic-password|find-internet-password -w|-g',
        'security dump-keychain',
        'secret-tool lookup|search',
        'pass|gopass show',
      ],
      unless: ['--output|-o'],
    },
  ],
};
