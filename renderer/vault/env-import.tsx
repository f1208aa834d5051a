import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { CloseButton, Dialog } from '#renderer/ui/dialog.tsx';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { PathField } from '#renderer/ui/path-field.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { Reply } from '#shared/operations/index.ts';
import { Report } from './report.tsx';
import { ResourceSelect } from './resource-select.tsx';
import styles from './vault.module.css';

const tones = { added: 'accent', rotated: 'attention', unchanged: 'neutral' } as const;
const changes = Object.keys(tones) as (keyof typeof tones)[];

export function EnvImportDialog(): ReactNode {
  const { t } = useTranslation();
  const [path, setPath] = useState('');
  const [resource, setResource] = useState('');
  const [preview, setPreview] = useState<Reply<'secret.import'>>();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [imported, setImported] = useState<number>();
  const found = changes.flatMap((change) => preview?.[change].map((name) => ({ name, change })) ?? []);
  const secrets = found.map(({ name }) => name).filter((name) => !leftOut.includes(name));

  async function submit(): Promise<void> {
    if (!preview) {
      const read = await call('secret.import', { path: path.trim(), dryRun: true });
      setLeftOut(read.plain);
      return setPreview(read);
    }
    await call('secret.import', { path: path.trim(), secrets, resource: resource || undefined });
    setImported(secrets.length);
  }

  function choose(chosen: string): void {
    setPath(chosen);
    setPreview(undefined);
  }

  return (
    <Dialog title={t('vault.import.title')} description={t('vault.import.text')}>
      {imported === undefined ? (
        <Form
          submitLabel={t(preview ? 'vault.import.submit' : 'vault.import.preview')}
          onSubmit={submit}
          isDisabled={preview && secrets.length === 0}
          secondary={<CloseButton />}
        >
          <PathField
            label={t('vault.import.file')}
            value={path}
            onChange={choose}
            pickers={{ file: t('vault.import.choose') }}
          />
          {preview && (
            <>
              <ul className={styles.found}>
                {found.map(({ name, change }) => (
                  <li key={name}>
                    <Checkbox
                      isSelected={!leftOut.includes(name)}
                      onChange={(isIn) =>
                        setLeftOut(isIn ? leftOut.filter((other) => other !== name) : [...leftOut, name])
                      }
                    >
                      <code>{name}</code>
                    </Checkbox>
                    {preview.plain.includes(name) && <Badge>{t('vault.import.plain')}</Badge>}
                    <Badge tone={tones[change]}>{t(`vault.import.${change}`)}</Badge>
                  </li>
                ))}
              </ul>
              <Warnings warnings={warningsOf(preview)} />
              <ResourceSelect value={resource} onChange={setResource} />
            </>
          )}
        </Form>
      ) : (
        <Report warnings={[t('vault.import.stillInFile')]}>
          {t('vault.import.done', { count: imported })}
        </Report>
      )}
    </Dialog>
  );
}
