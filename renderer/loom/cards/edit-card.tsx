import { GitMerge } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSessionName } from '#renderer/hosts/watch/session-name.tsx';
import { ProjectSelect } from '#renderer/identity/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Checkbox, Field } from '#renderer/ui/fields.tsx';
import { Columns, Form } from '#renderer/ui/form.tsx';
import { Inline } from '#renderer/ui/layout.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import type { Correction, LoomNode } from '#shared/cards.ts';
import { CardFields, useFieldName } from './card-fields.tsx';
import { bothOf, changesOf, clashesOf, draftOf, type DraftField } from './draft.ts';

function CorrectionFields({
  value,
  onChange,
}: {
  value: Correction | undefined;
  onChange: (correction: Correction | undefined) => void;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Checkbox
        isSelected={value !== undefined}
        onChange={(isOn) => onChange(isOn ? { was: '', seen: '' } : undefined)}
      >
        {t('cards.corrects')}
      </Checkbox>
      {value && (
        <Columns>
          {(['was', 'seen'] as const).map((part) => (
            <Field
              key={part}
              label={t(`cards.correction.${part}`)}
              rows={2}
              isRequired
              value={value[part]}
              onChange={(text) => onChange({ ...value, [part]: text })}
            />
          ))}
        </Columns>
      )}
    </>
  );
}

/** A three-way merge by field, between the card as it was opened, as it is typed and as it is now. */
export function EditCard({ node }: { node: LoomNode }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const nameOf = useFieldName(node.type);
  const latest = useRead('node.get', { id: node.id, withLinks: false }).data ?? node;
  const author = useSessionName(latest.author);
  const [base, setBase] = useState(draftOf(node));
  const [mine, setMine] = useState(base);
  const [correction, setCorrection] = useState<Correction>();
  const [project, setProject] = useState<string>();
  const theirs = draftOf(latest);
  const clashes = clashesOf(base, mine, theirs);

  function settle(field: DraftField, value: string): void {
    setBase({ ...base, [field]: theirs[field] });
    setMine({ ...mine, [field]: value });
  }

  function clashAt(field: DraftField): ReactNode {
    if (!clashes.includes(field)) return null;
    const both = bothOf(field, mine[field], theirs[field]);
    return (
      <Callout key={field} tone="attention" icon={GitMerge} role="alert">
        <p>{t('cards.clash.text', { author, field: nameOf(field) })}</p>
        <pre>{theirs[field]}</pre>
        <Inline>
          {both && <Button onPress={() => settle(field, both)}>{t('cards.clash.both')}</Button>}
          <Button onPress={() => settle(field, mine[field])}>{t('cards.clash.mine')}</Button>
          <Button onPress={() => settle(field, theirs[field])}>{t('cards.clash.theirs')}</Button>
        </Inline>
      </Callout>
    );
  }

  async function save(): Promise<void> {
    const changes = { ...changesOf(base, mine), ...(project !== undefined && { project: project || null }) };
    if (Object.keys(changes).length > 0 || correction)
      await call('node.update', { ...changes, correction, id: node.id, version: latest.version });
    close();
  }

  return (
    <Dialog title={t('cards.editing', { id: node.id })} size="large">
      <Form
        submitLabel={t('cards.save')}
        onSubmit={save}
        isDisabled={clashes.length > 0}
        secondary={<CloseButton />}
      >
        <CardFields type={node.type} draft={mine} onChange={setMine} below={clashAt} />
        <ProjectSelect value={project ?? latest.project ?? ''} onChange={setProject} />
        <CorrectionFields value={correction} onChange={setCorrection} />
      </Form>
    </Dialog>
  );
}
