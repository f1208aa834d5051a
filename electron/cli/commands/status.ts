import { noticeLines } from '#shared/notices.ts';
import { call } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import { currentIdentity } from '../client/identity.ts';
import { parseFlags } from '../flags.ts';
import { columns, print, printJson } from '../output/print.ts';

const asking = { patience: 0, timeout: 5000, autostart: false };

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar status', args, {});
  // There are no sessions until there is an owner to answer for them.
  const { owner } = await call('core.status', {}, { ...asking, identity: {} });
  const status = await call(
    'core.status',
    {},
    { ...asking, identity: owner === undefined ? {} : currentIdentity() },
  );
  const url = liveEndpoint()?.url;
  if (values.json) return printJson({ ...status, url });

  const rows = [
    ['Core', `${status.version}, ${status.host}, process ${status.pid}, at ${url}`],
    ['Data', status.home],
    ['Owner', owner ?? 'none yet: telar init --owner NAME'],
    ['Waiting', `${status.waiting} for the owner`],
    ['Project', status.project ?? 'none here: telar project add .'],
    ['Session', `${status.session ?? 'none'}, holding ${status.work ?? 'no work'}`],
  ];
  return print([columns(rows), ...noticeLines(status)].join('\n'));
}
