import { ShieldPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  ProjectSelect,
  useProjectList,
  useShownProject,
} from '#renderer/identity/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Checkbox, Field } from '#renderer/ui/fields.tsx';
import { Columns, Form } from '#renderer/ui/form.tsx';
import type { Action } from '#renderer/ui/screen.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import type { Marks } from '#shared/operations/guard/protection.ts';
import type { Reply } from '#shared/operations/index.ts';
import { safeSets, type SafeSet } from '#shared/safe-sets.ts';
import { keyOf, Offers } from './offers.tsx';
import styles from './protection.module.css';
import { Samples } from './samples.tsx';

type Protected = Reply<'resource.protect'>;

const examples = { hosts: 'shop.example.com', match: 'scripts/deploy.sh', secrets: 'DEPLOY_TOKEN' };
const markFields = ['hosts', 'match', 'secrets'] as const;

function ProtectForm({ first, onDone }: { first: string; onDone: (resource: Protected) => void }): ReactNode {
  const { t } = useTranslation();
  // The list of projects may be an earlier one at first, so `first` holds until the owner chooses.
  const [project = first, setProject] = useState<string>();
  const [name, setName] = useState('');
  const [typed, setTyped] = useState({ hosts: '', match: '', secrets: '' });
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const [safe, setSafe] = useState<SafeSet[]>([]);
  const found = useRead('resource.discover', { project: project || undefined });

  const open = found.data?.offers.filter(({ protectedBy }) => protectedBy === undefined) ?? [];
  const chosen = open.filter((offer) => ticks[keyOf(offer)] ?? offer.isSuggested);
  const all = (field: keyof Marks): string[] => [
    ...chosen.flatMap((offer) => offer[field]),
    ...typed[field].split('\n').flatMap((line) => line.trim() || []),
  ];
  const marks = { hosts: all('hosts'), match: all('match'), secrets: all('secrets') };
  const usualName = chosen.some(({ kind }) => kind !== 'ssh') ? found.data?.name : markFields.flatMap(all)[0];

  async function submit(): Promise<void> {
    const input = { ...marks, name: name.trim() || usualName, safe, project: project || undefined };
    onDone(await call('resource.protect', input));
  }

  return (
    <Form submitLabel={t('protection.submit')} onSubmit={submit} secondary={<CloseButton />}>
      <Columns>
        <Field
          label={t('protection.name')}
          placeholder={usualName}
          value={name}
          onChange={setName}
          optional
          autoFocus
        />
        <ProjectSelect value={project} onChange={setProject} />
      </Columns>
      <fieldset className={styles.group}>
        <legend>{t('protection.found')}</legend>
        <Loaded query={found}>
          {({ offers }) => (
            <Offers
              offers={offers}
              chosen={chosen}
              onTick={(offer, isTicked) => setTicks({ ...ticks, [keyOf(offer)]: isTicked })}
            />
          )}
        </Loaded>
      </fieldset>
      <details className={styles.byHand} open={!found.isPending && open.length === 0}>
        <summary>{t('protection.byHand')}</summary>
        <Columns>
          {markFields.map((field) => (
            <Field
              key={field}
              label={t(`protection.${field}`)}
              description={t('protection.oneALine')}
              placeholder={examples[field]}
              rows={2}
              spellCheck="false"
              value={typed[field]}
              onChange={(text) => setTyped({ ...typed, [field]: text })}
            />
          ))}
        </Columns>
      </details>
      <fieldset className={styles.group}>
        <legend>{t('protection.looks')}</legend>
        <div className={styles.sets}>
          {safeSets.map((set) => (
            <Checkbox
              key={set}
              isSelected={safe.includes(set)}
              onChange={(isOn) =>
                setSafe(safeSets.filter((each) => (each === set ? isOn : safe.includes(each))))
              }
            >
              {t(`protection.sets.${set}`)}
            </Checkbox>
          ))}
        </div>
      </fieldset>
    </Form>
  );
}

function ProtectDialog({ project }: { project?: string }): ReactNode {
  const { t } = useTranslation();
  const shown = useShownProject();
  const projects = useProjectList();
  const [resource, setResource] = useState<Protected>();
  return (
    <Dialog
      title={resource ? t('protection.done', { name: inOrder(resource.name) }) : t('protection.title')}
      description={t(resource ? 'protection.doneText' : 'protection.text')}
      size="large"
    >
      {resource ? (
        <Samples resource={resource} />
      ) : (
        <Loaded query={projects}>
          {({ items }) => <ProtectForm first={project ?? shown ?? items[0]?.id ?? ''} onDone={setResource} />}
        </Loaded>
      )}
    </Dialog>
  );
}

export function ProtectButton({ project }: { project?: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Button icon={ShieldPlus} onPress={() => showDialog(<ProtectDialog project={project} />)}>
      {t('protection.action')}
    </Button>
  );
}

export const protectAction: Action = {
  id: 'protect',
  title: 'protection.action',
  icon: ShieldPlus,
  perform: () => showDialog(<ProtectDialog />),
};
