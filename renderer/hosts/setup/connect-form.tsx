import { Plug, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FirstRunStep, StepProps } from '#renderer/identity/owner/first-run.tsx';
import { useProjects } from '#renderer/identity/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Select } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Inline, Spacer } from '#renderer/ui/layout.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import type { Action } from '#renderer/ui/screen.ts';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import { agentHosts, type AgentHost } from '#shared/vocabulary.ts';
import styles from './setup.module.css';

const hostNames: Record<AgentHost, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  cursor: 'Cursor',
};

function Files({ files }: Pick<SetupReport, 'files'>): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.files}>
      {files.map(({ path, change, content, problem, problemWording }) => (
        <details key={path} open={problem !== undefined}>
          <summary>
            <code>{path}</code>
            <Badge tone={problem ? 'danger' : change === 'unchanged' ? 'success' : 'neutral'}>
              {t(`setup.change.${change}`)}
            </Badge>
          </summary>
          <pre>{problem ? worded(problem, problemWording) : (content ?? t('setup.inPlace'))}</pre>
        </details>
      ))}
    </div>
  );
}

/** What it shows is always a dry run, so after connecting it shows that nothing is left to write. */
function ConnectForm({ onDone, leave }: StepProps): ReactNode {
  const { t } = useTranslation();
  const projects = useProjects();
  const [chosen, setChosen] = useState<string>();
  const [host, setHost] = useState<AgentHost>('claude');
  const project = chosen ?? projects.at(-1)?.id ?? '';
  const preview = useRead(
    'project.connect',
    { project, host, dryRun: true },
    { enabled: project !== '', gcTime: 0 },
  );
  const removal = useWrite('project.connect');
  const isConnected = preview.data?.connected === true;

  if (project === '') {
    return (
      <Inline>
        {t('setup.noProject')} <Spacer /> {leave}
      </Inline>
    );
  }
  const disconnect = (
    <Button variant="quiet" onPress={() => removal.mutate({ project, host, remove: true })}>
      {t('setup.disconnect')}
    </Button>
  );
  return (
    <Form
      submitLabel={t(isConnected ? 'setup.done' : 'setup.connect')}
      onSubmit={async () => (isConnected ? onDone() : call('project.connect', { project, host }))}
      secondary={
        <>
          {preview.data?.removable && disconnect}
          {!isConnected && leave}
        </>
      }
    >
      <div className={styles.choices}>
        <Select
          label={t('projects.project')}
          value={project}
          options={projects.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={setChosen}
        />
        <Select
          label={t('setup.host')}
          value={host}
          options={agentHosts.map((value) => ({ value, label: hostNames[value] }))}
          onChange={setHost}
        />
      </div>
      <Loaded query={preview}>
        {({ files, guarded, hooked, removable, next, nextWording }) => (
          <>
            {guarded && removable && !hooked && (
              <Callout tone="danger" icon={TriangleAlert} role="status">
                {t('setup.unhooked', { host: hostNames[host] })}
              </Callout>
            )}
            {!guarded && !isConnected && (
              <Callout tone="attention" icon={TriangleAlert}>
                {t('setup.unguarded', { host: hostNames[host] })}
              </Callout>
            )}
            <Files files={isConnected ? files.map(({ path }) => ({ path, change: 'unchanged' })) : files} />
            {isConnected && (
              <section className={styles.next}>
                <h3>{t('setup.next')}</h3>
                <ul>
                  {next.map((step, position) => (
                    <li key={step}>{worded(step, nextWording?.[position])}</li>
                  ))}
                </ul>
              </section>
            )}
          </>
        )}
      </Loaded>
      <Problem error={removal.error} />
    </Form>
  );
}

function ConnectDialog(): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('setup.title')} description={t('setup.text')}>
      <ConnectForm onDone={useCloseDialog()} leave={<CloseButton />} />
    </Dialog>
  );
}

export const connectStep: FirstRunStep = {
  name: 'setup.step',
  title: 'setup.title',
  text: 'setup.text',
  View: ConnectForm,
};

export const connectAction: Action = {
  id: 'connect-agent',
  title: 'setup.title',
  icon: Plug,
  perform: () => showDialog(<ConnectDialog />),
};
