import { Download, Plus, Table } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CardChooser } from '#renderer/loom/cards/card-chooser.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { useChoices } from '#renderer/ui/address.ts';
import { Button } from '#renderer/ui/button.tsx';
import { confirm, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Select } from '#renderer/ui/fields.tsx';
import { Spacer, Toolbar } from '#renderer/ui/layout.tsx';
import { MoreMenu } from '#renderer/ui/menu.tsx';
import { saveFile } from '#renderer/ui/save-file.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { limits } from '#shared/limits.ts';
import type { Report } from '#shared/operations/loom/reports.ts';
import { ReportForm } from './report-form.tsx';
import { ReportTable } from './report-table.tsx';
import type { en } from './translations.ts';

/** Without it a spreadsheet reads the file in the system's old encoding, and garbles accents. */
const byteOrderMark = '\uFEFF';

function ChooseSubject({ onChoose }: { onChoose: (id: string) => void }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  return (
    <Dialog title={t('reports.choose')} size="large" isDismissable>
      <CardChooser
        onChoose={({ id }) => {
          close();
          onChoose(id);
        }}
      />
    </Dialog>
  );
}

function ReportPicker({ reports }: { reports: Report[] }): ReactNode {
  const { t } = useTranslation();
  const [{ report: chosen, subject }, amend] = useChoices({ report: '', subject: '' });
  const setChosen = (name: string): void => amend({ report: name });
  // The built-in reports are always there.
  const report = reports.find(({ name }) => name === chosen) ?? (reports[0] as Report);
  const { name, filter, builtIn } = report;
  const isAboutNode = filter.related !== undefined;
  const node = filter.node ?? (isAboutNode && subject ? subject : undefined);
  const isAnswerable = !isAboutNode || node !== undefined;

  const choose = (): void => showDialog(<ChooseSubject onChoose={(id) => amend({ subject: id })} />);
  const edit = (edited?: Report): void => showDialog(<ReportForm report={edited} onSaved={setChosen} />);
  async function remove(): Promise<void> {
    if (await confirm({ title: t('reports.removing', { name }), yes: t('reports.remove') }))
      await call('report.remove', { name });
  }

  async function exportCsv(): Promise<void> {
    const { csv } = await call('report.export', { name, node });
    saveFile(`${name}.csv`, new Blob([byteOrderMark, csv], { type: 'text/csv' }));
  }

  const options = reports.map((each) => ({
    value: each.name,
    label: each.builtIn ? t(`reports.builtIn.${each.name as keyof typeof en.builtIn}`) : each.name,
  }));
  return (
    <>
      <Toolbar>
        <Select compact label={t('reports.report')} value={name} options={options} onChange={setChosen} />
        {isAboutNode && node && (
          <Button isDisabled={filter.node !== undefined} onPress={choose}>
            {node}
          </Button>
        )}
        {!builtIn && (
          <MoreMenu
            label={t('reports.more')}
            entries={[
              { label: t('reports.edit'), perform: () => edit(report) },
              { label: t('reports.remove'), perform: () => reportFailure(remove()) },
            ]}
          />
        )}
        <Spacer />
        <Button icon={Plus} onPress={() => edit()}>
          {t('reports.new')}
        </Button>
        <Button icon={Download} isDisabled={!isAnswerable} onPress={() => reportFailure(exportCsv())}>
          {t('reports.export')}
        </Button>
      </Toolbar>
      {isAnswerable ? (
        <ReportTable key={`${name} ${node}`} name={name} node={node} />
      ) : (
        <Empty icon={Table} title={t('reports.aboutOne')}>
          <Button variant="primary" onPress={choose}>
            {t('reports.choose')}
          </Button>
        </Empty>
      )}
    </>
  );
}

export function Reports(): ReactNode {
  const query = useRead('report.list', { limit: limits.pageItems });
  return <Loaded query={query}>{({ items }) => <ReportPicker reports={items} />}</Loaded>;
}
