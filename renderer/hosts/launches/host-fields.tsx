import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useProjects } from '#renderer/identity/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Field, Select } from '#renderer/ui/fields.tsx';
import { Columns } from '#renderer/ui/form.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import { hostSigns, type LaunchHost } from '#shared/hosts.ts';

interface Choice {
  host: LaunchHost;
  model: string | undefined;
  project: string;
}

interface HostFields {
  fields: ReactNode;
  /** Saves the set-up command, and gives what was chosen. Absent while there is nothing to start. */
  settle: (() => Promise<Choice>) | undefined;
}

export function SetUpField(props: {
  autoFocus?: boolean;
  value: string;
  onChange: (command: string) => void;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <Field
      {...props}
      label={t('launches.setUp.name')}
      description={t('launches.setUp.text')}
      placeholder="npm ci"
      optional
    />
  );
}

/** What a launch and a run of the autopilot both ask. Any host that was found is offered before `lastResort`. */
export function useHostFields(ofWork: string | undefined, lastResort?: LaunchHost): HostFields {
  const { t } = useTranslation();
  const projects = useProjects();
  const [given, setGiven] = useState<Partial<Choice & { setUp: string }>>({});
  const project = ofWork ?? given.project ?? projects[0]?.id;
  const options = useRead('launch.options', { project });
  const { hosts = [], setUp: saved = '' } = options.data ?? {};
  const host = given.host ?? hosts.find((found) => found !== lastResort) ?? hosts[0];
  const { model = '', setUp = saved } = given;

  async function settle(choice: Choice): Promise<Choice> {
    if (setUp !== saved) await call('launch.configure', { project, setUp });
    return choice;
  }

  function fields(): ReactNode {
    if (project === undefined) return <Warnings warnings={[t('launches.noProject')]} />;
    if (host === undefined) return <Warnings warnings={[t('launches.noHost')]} />;
    return (
      <>
        {ofWork === undefined && (
          <Select
            label={t('projects.project')}
            value={project}
            options={projects.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={(chosen) => setGiven({ ...given, project: chosen, setUp: undefined })}
          />
        )}
        <Columns>
          <Select
            label={t('launches.host')}
            value={host}
            options={hosts.map((value) => ({ value, label: hostSigns[value].title }))}
            onChange={(chosen) => setGiven({ ...given, host: chosen })}
          />
          <Field
            label={t('launches.model')}
            placeholder={t('launches.hostsModel')}
            optional
            value={model}
            onChange={(typed) => setGiven({ ...given, model: typed })}
          />
        </Columns>
        <SetUpField value={setUp} onChange={(typed) => setGiven({ ...given, setUp: typed })} />
      </>
    );
  }

  return {
    fields: <Loaded query={options}>{fields}</Loaded>,
    settle: host && project ? () => settle({ host, project, model: model.trim() || undefined }) : undefined,
  };
}
