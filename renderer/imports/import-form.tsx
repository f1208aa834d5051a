import { CircleCheck, Download, Eye } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FirstRunStep, StepProps } from '#renderer/owner/first-run.tsx';
import { ProjectSelect, useProjects } from '#renderer/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { transport } from '#renderer/transport/transport.ts';
import { Counts } from '#renderer/ui/counts.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { PathField } from '#renderer/ui/path-field.tsx';
import type { Action } from '#renderer/ui/screen.ts';
import { Callout, Progress } from '#renderer/ui/states.tsx';
import type { ImportReport } from '#shared/operations/imports.ts';
import styles from './imports.module.css';

const counts = ['created', 'updated', 'unchanged', 'skipped'] as const;

function Report({ report, dryRun }: { report: ImportReport; dryRun: boolean }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Callout tone={dryRun ? 'neutral' : 'success'} icon={dryRun ? Eye : CircleCheck} role="status">
        {t(dryRun ? 'imports.previewed' : 'imports.imported')}
      </Callout>
      <Counts counts={counts.map((name) => ({ name: t(`imports.${name}`), value: report[name] }))} />
      {report.warnings.length > 0 && (
        <details className={styles.warnings} open={report.warnings.length <= 3}>
          <summary>{t('imports.warnings', { count: report.warnings.length })}</summary>
          <pre>{report.warnings.join('\n')}</pre>
        </details>
      )}
    </>
  );
}

function ImportForm({ onDone, leave }: StepProps): ReactNode {
  const { t } = useTranslation();
  const newest = useProjects().at(-1);
  const [path, setPath] = useState('');
  const [chosen, setChosen] = useState<string>();
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const [last, setLast] = useState<{
    path: string;
    project: string;
    dryRun: boolean;
    report: ImportReport;
  }>();
  const project = chosen ?? newest?.id ?? '';
  // A preview speaks only for the path and the project that it was made with.
  const shown = last?.path === path && last.project === project ? last : undefined;

  async function run(dryRun: boolean): Promise<void> {
    const key = crypto.randomUUID();
    setProgress({ done: 0, total: 0 });
    const stop = transport.listen(
      (heard) => heard.type === 'progress' && heard.call === key && setProgress(heard),
    );
    try {
      const report = await call(
        'import.beads',
        { path: path.trim(), project: project || undefined, dryRun },
        key,
      );
      setLast({ path, project, dryRun, report });
    } finally {
      stop();
      setProgress(undefined);
    }
  }

  if (shown && !shown.dryRun)
    return (
      <Form submitLabel={t('imports.done')} onSubmit={async () => onDone()}>
        <Report {...shown} />
      </Form>
    );
  return (
    <Form
      submitLabel={t(shown ? 'imports.import' : 'imports.preview')}
      onSubmit={() => run(!shown)}
      secondary={leave}
    >
      <PathField
        label={t('imports.path')}
        description={t('imports.pathHint')}
        value={path}
        onChange={setPath}
        pickers={{ folder: t('imports.folder'), file: t('imports.file') }}
      />
      <ProjectSelect value={project} onChange={setChosen} />
      {progress ? (
        <Progress label={t(shown ? 'imports.importing' : 'imports.reading')} {...progress} />
      ) : (
        shown && <Report {...shown} />
      )}
    </Form>
  );
}

function ImportDialog(): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('imports.title')} description={t('imports.text')}>
      <ImportForm onDone={useCloseDialog()} leave={<CloseButton />} />
    </Dialog>
  );
}

export const importStep: FirstRunStep = {
  name: 'imports.step',
  title: 'imports.title',
  text: 'imports.text',
  View: ImportForm,
};

export const importAction: Action = {
  id: 'import',
  title: 'imports.action',
  icon: Download,
  perform: () => showDialog(<ImportDialog />),
};
