import type { Pack } from './pack.ts';

const disk =
  '/dev/sd*|/dev/hd*|/dev/vd*|/dev/xvd*|/dev/nvme*|/dev/mmcblk*|/dev/disk*|/dev/rdisk*|/dev/md*|/dev/mapper/*';
/** Their programs make them again. */
const cacheFolders = [
  '.cache|Library/Caches|DerivedData|node_modules|var/lib/apt/lists|var/cache',
  '.npm|.pnpm-store|.expo|.gradle/caches|.m2/repository|.cargo/registry|.nuget/packages|.pub-cache',
].join('|');
const caches = new RegExp(`/(${cacheFolders.replaceAll('.', '\\.')})(/|$)|\\.(lock|pid|sock|log|tmp)$`);

export const system: Pack = {
  irreversible: [
    {
      name: 'packs.removalOutside',
      forms: ['rm|rimraf|shred|unlink|truncate', 'find -delete', 'rsync --del|--delete*'],
      unless: ['-n'],
      outside: { except: caches },
    },
    { name: 'packs.mirrorOver', forms: ['rsync ... *:* $ --del|--delete*'], unless: ['-n'] },
    {
      name: 'packs.disks',
      forms: [
        'mkfs|mke2fs|mkswap|mkntfs|mkdosfs|newfs|blkdiscard|pvcreate|fdisk|sfdisk|gdisk|cfdisk ... /dev/*|$*',
        'wipefs -a|--all|-o|--offset',
        'sgdisk -Z|-z|-o|-d|--zap-all|--zap|--clear|--delete',
        'parted ... mklabel|mktable|mkpart|resizepart|rm',
        `dd ... ${disk.replaceAll('/dev/', 'of=/dev/')}`,
        `>|tee|cp|shred ... ${disk} $`,
        'lvremove|vgremove|pvremove|lvreduce',
        'zfs|zpool destroy|rollback|labelclear',
        'btrfs subvolume delete',
        'cryptsetup luksFormat|luksErase|erase|luksKillSlot',
        'mdadm --zero-superblock|--create',
        'nvme format|sanitize',
        'fastboot erase|format',
        'esptool|esptool.py erase-*|erase_*',
        'cargo espflash erase-*',
        'diskutil erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat',
        'diskutil apfs delete*|erase*',
      ],
      unless: ['-l|--list|--dump|--no-act'],
    },
    { name: 'packs.permissions', forms: ['chmod|chown|chgrp -R|--recursive'], outside: { except: caches } },
    {
      name: 'packs.permissions',
      forms: ['chmod|chown|chgrp ... /|/etc|/usr|/bin|/var|/etc/passwd|/etc/shadow|/etc/sudoers'],
    },
    {
      name: 'packs.backups',
      forms: ['restic forget|prune', 'borg delete|prune', 'tmutil delete*', 'timeshift --delete*|--restore'],
      unless: ['-n'],
    },
    {
      name: 'packs.machine',
      forms: [
        'crontab -r',
        'userdel|deluser',
        'gpg --delete-secret-key*|--delete-secret-and-public-key*',
        'security delete-keychain',
        'adb shell pm clear',
        'shutdown|reboot|poweroff|halt',
        'systemctl reboot|poweroff|halt',
      ],
      unless: ['-c'],
    },
  ],
};
