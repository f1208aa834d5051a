import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useHostFields } from '#renderer/hosts/launches/host-fields.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Columns, Form } from '#renderer/ui/form.tsx';
import { Inline, Section } from '#renderer/ui/layout.tsx';
import { NumberField } from '#renderer/ui/number-field.tsx';
import type { Summary } from '#shared/cards.ts';
import { limits } from '#shared/limits.ts';

const rows = [
  ['parallel', 'usd'],
  ['tokens', 'minutes'],
] as const;
type Numbers = Partial<Record<(typeof rows)[number][number], number>>;

function Secrets({ chosen, onChange }: { chosen: string[]; onChange: (names: string[]) => void }): ReactNode {
  const { t } = useTranslation();
  const secrets = useRead('secret.list', { limit: limits.pageItems }).data?.items ?? [];
  if (secrets.length === 0) return null;
  return (
    <Section title={t('autopilot.secrets')}>
      <p>{t('autopilot.secretsText')}</p>
      <Inline>
        {secrets.map(({ name }) => (
          <Checkbox
            key={name}
            isSelected={chosen.includes(name)}
            onChange={(isOn) => onChange(isOn ? [...chosen, name] : chosen.filter((other) => other !== name))}
          >
            {name}
          </Checkbox>
        ))}
      </Inline>
    </Section>
  );
}

export function RunDialog({ work }: { work: Summary }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const { fields, settle } = useHostFields(work.project);
  const [numbers, setNumbers] = useState<Numbers>({ parallel: 2 });
  const [secrets, setSecrets] = useState<string[]>([]);

  async function run(): Promise<void> {
    if (!settle) return;
    await call('autopilot.start', { ...(await settle()), ...numbers, under: work.id, secrets });
    close();
  }

  return (
    <Dialog title={t('autopilot.run')} description={t('autopilot.runText')}>
      <Form
        submitLabel={t('autopilot.submit')}
        onSubmit={run}
        isDisabled={!settle}
        secondary={<CloseButton />}
      >
        {fields}
        {rows.map((row) => (
          <Columns key={row[0]}>
            {row.map((name) => (
              <NumberField
                key={name}
                label={t(`autopilot.limit.${name}`)}
                optional={name !== 'parallel'}
                initial={numbers[name] ?? null}
                onChange={(value) => setNumbers({ ...numbers, [name]: value ?? undefined })}
              />
            ))}
          </Columns>
        ))}
        <Secrets chosen={secrets} onChange={setSecrets} />
      </Form>
    </Dialog>
  );
}
