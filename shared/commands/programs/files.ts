import { listsWhenBare, reader, writer, type Program, type Programs } from './program.ts';

const recursively = { recursive: true };
const copying = { local: true, destination: '-t --target-directory', values: '-S --suffix' };
const toOutput: Partial<Program> = { effect: 'read', operands: ['read'] };

/** Programs that list, make, move and remove files, and those that describe the machine. */
export const filePrograms: Programs = {
  [`ls dir vdir eza exa lsd stat du df realpath readlink basename dirname pwd test [ true false : echo printf
    sleep seq expr yes which whereis type whoami id groups uname arch nproc uptime free ps pgrep pstree pidof lsof
    top vmstat iostat netstat lscpu lsblk findmnt printenv locale tty getconf getent who w cal sw_vers lsb_release
    uuidgen tput clear wait jobs exit return break continue shift set shopt umask ulimit dirs help times apropos
    whatis namei getfacl lsattr mdfind bc factor`]: reader({ local: true }),
  tree: reader({ local: true, writes: '-o', values: '-L -I -P', acts: '-R' }),
  file: reader({ local: true, acts: '-C --compile' }),
  man: reader({ local: true, acts: '-P --pager -H --html' }),
  date: reader({
    local: true,
    values: '-d --date -r -v -I',
    reads: '-f --file',
    acts: '-s --set',
    refine: ({ operands }) => operands.some(({ text }) => /^\d/.test(text)) && { effect: 'write' },
  }),
  'hostname mount': reader({ local: true, acts: '-F --file -a --all', refine: listsWhenBare }),
  history: reader({ local: true, acts: '-c -d -w -a' }),
  ss: reader({ local: true, acts: '-K --kill', writes: '-D --diag' }),
  dmesg: reader({ local: true, acts: '-c -C --clear --read-clear -n -D -E' }),
  crontab: writer({ when: { '-l': { effect: 'read' } } }),

  'rm unlink rmdir shred trash': writer({
    local: true,
    operands: ['remove'],
    when: { '-r -R --recursive': recursively },
  }),
  rimraf: writer({ local: true, operands: ['remove'], recursive: true }),
  'touch truncate': writer({
    local: true,
    operands: ['write'],
    values: '-d -t -r -s --size --date --reference',
  }),
  'mkdir mkfifo': writer({ local: true, operands: ['write'], values: '-m --mode' }),
  mktemp: writer({ local: true }),
  'tee sponge': reader({
    local: true,
    operands: ['write'],
  }),
  'chmod chown chgrp chattr': writer({
    local: true,
    operands: ['text', 'write'],
    when: { '-R --recursive': recursively, '-x -w -r -i --reference': { operands: ['write'] } },
  }),
  cp: writer({ ...copying, operands: ['read'], when: { '-r -R -a --recursive --archive': recursively } }),
  mv: writer({ ...copying, operands: ['move'], recursive: true }),
  ln: writer({ ...copying, operands: ['handed'] }),
  install: writer({
    ...copying,
    operands: ['read'],
    values: '-m -o -g',
    when: { '-d': { operands: ['write'] } },
  }),
  'rsync scp': writer({
    operands: ['read'],
    destination: '',
    values: '-e --rsh -i -o -F -J --include --filter',
    except: '--exclude',
    when: { '-r -a --recursive --archive': recursively, '--remove-source-files': { operands: ['move'] } },
  }),
  patch: writer({
    local: true,
    operands: ['write', 'read'],
    reads: '-i --input',
    writes: '-o',
    values: '-p',
    folder: '-d',
  }),
  'split csplit': writer({ local: true, operands: ['read', 'write'], values: '-l -b -n -a' }),
  'gzip gunzip bzip2 bunzip2 xz unxz zstd': writer({
    local: true,
    operands: ['move'],
    writes: '-o',
    when: { '-c --stdout -l --list -t --test': toOutput },
  }),
  tar: writer({
    dashless: true,
    local: true,
    operands: ['handed'],
    reads: '-f --file -T',
    except: '--exclude',
    values: '-C --directory',
    acts: '-I --use-compress-program --to-command --checkpoint-action -F --info-script --rsh-command --index-file',
    when: {
      '-t --list': { effect: 'read', operands: ['text'] },
      '-x --extract --get': { effect: 'write', operands: ['write'], writes: '-C --directory' },
      '-c --create -r -u --delete': {
        effect: 'write',
        operands: ['read'],
        recursive: true,
        writes: '-f --file',
      },
    },
  }),
  zip: writer({ local: true, operands: ['write', 'read'], except: '-x', when: { '-r': recursively } }),
  unzip: writer({
    local: true,
    operands: ['read', 'write'],
    writes: '-d',
    when: { '-l -p -t -v -Z': toOutput },
  }),
};
