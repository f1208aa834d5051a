import i18next from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call, nextToken } from '#renderer/transport/call.ts';
import { transport } from '#renderer/transport/transport.ts';
import { CloseButton, confirm, Dialog, showDialog } from '#renderer/ui/dialog.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Fact, Facts, Inline, Spacer } from '#renderer/ui/layout.tsx';
import type { Opener } from '#shared/bridge.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import { shellWord } from '#shared/shell-words.ts';

function ByHand({ launch: { folder, takeOver }, opener }: { launch: Launch; opener: Opener }): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t(`launches.open.${opener}`)} description={t('launches.open.byHand')} isDismissable>
      <Facts>
        <Fact name={t('launches.open.folder')}>
          <ExactText>{folder}</ExactText>
        </Fact>
        {opener === 'terminal' && takeOver && (
          <Fact name={t('launches.open.command')}>
            <ExactText>{takeOver.map(shellWord).join(' ')}</ExactText>
          </Fact>
        )}
      </Facts>
      <Inline>
        <Spacer />
        <CloseButton label="close" autoFocus />
      </Inline>
    </Dialog>
  );
}

/** Two processes must not share a conversation, so a launch is stopped before a terminal takes it over. */
export async function openLaunch(launch: Launch, opener: Opener): Promise<void> {
  const { id, endedAt } = launch;
  const mustStop = opener === 'terminal' && endedAt === undefined;
  if (mustStop && !(await confirm(i18next.t('launches.open.stopFirst', { returnObjects: true })))) return;
  const present = await call(mustStop ? 'launch.stop' : 'launch.get', { id });
  if (!(await transport.openLaunch?.({ id, opener, bearer: await nextToken() })))
    showDialog(<ByHand launch={present} opener={opener} />);
}
