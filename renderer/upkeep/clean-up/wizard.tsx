import { Check, Flag } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { useAddress, amendAddress } from '#renderer/ui/address.ts';
import { useKeys } from '#renderer/ui/keys.ts';
import { Clipped, ToneIcon } from '#renderer/ui/marks.tsx';
import type { FindingKind } from '#shared/findings.ts';
import type { CleanUp, RunStep } from '#shared/operations/upkeep/clean-up.ts';
import { kindIcons } from './kinds.ts';
import { Step } from './step.tsx';
import { Summary } from './summary.tsx';
import styles from './wizard.module.css';

type Place = FindingKind | 'summary';

function decidedIn({ applied, kept, resolved }: RunStep): number {
  return applied + kept + resolved;
}

function Meter({ part }: { part: number }): ReactNode {
  return (
    <span className={styles.meter}>
      <span style={{ width: `${100 * part}%` }} />
    </span>
  );
}

/** A finished run drops what was left undecided, so its last scan says what is left. */
function StepTab({ step, after }: { step: RunStep; after: CleanUp['after'] }): ReactNode {
  const { t } = useTranslation();
  const { kind } = step;
  const left = after ? (after.findings[kind] ?? 0) : step.undecided;
  return (
    <Tab id={kind}>
      <Meter part={1 - left / (left + decidedIn(step) || 1)} />
      {left === 0 ? (
        <ToneIcon tone="success" icon={Check} label={t('cleanUp.decided')} />
      ) : (
        <>
          <ToneIcon tone="neutral" icon={kindIcons[kind]} />
          <strong>{t('ui.number', { value: left })}</strong>
        </>
      )}
      <Clipped>{t(`cleanUp.kind.${kind}`)}</Clipped>
    </Tab>
  );
}

/** The run is all in the core, so it resumes at the first step that has something to decide. */
export function Wizard({ run }: { run: CleanUp }): ReactNode {
  const { t } = useTranslation();
  const steps = run.steps.filter((step) => step.undecided + decidedIn(step) > 0);
  const places: Place[] = [...steps.map(({ kind }) => kind), 'summary'];
  const [opening] = useState(run.finishedAt ? undefined : steps.find(({ undecided }) => undecided > 0)?.kind);
  const { tab: chosen = opening } = useAddress();
  const place = places.find((each) => each === chosen) ?? 'summary';

  function setChosen(tab: Place): void {
    if (tab !== place) amendAddress({ tab, item: undefined });
  }
  const move = (by: number): void => setChosen(places[places.indexOf(place) + by] ?? place);
  useKeys({ n: () => move(1), p: () => move(-1) });

  return (
    <Tabs className={styles.wizard} selectedKey={place} onSelectionChange={(key) => setChosen(key as Place)}>
      <TabList className={styles.steps} aria-label={t('cleanUp.steps')}>
        {steps.map((step) => (
          <StepTab key={step.kind} step={step} after={run.after} />
        ))}
        <Tab id="summary">
          <Meter part={run.finishedAt ? 1 : 0} />
          <ToneIcon tone={run.finishedAt ? 'success' : 'neutral'} icon={Flag} />
          <Clipped>{t('cleanUp.summary')}</Clipped>
        </Tab>
      </TabList>
      {steps.map((step) => (
        <TabPanel key={step.kind} id={step.kind} className={styles.wizard}>
          <Step run={run} step={step} onNext={() => move(1)} />
        </TabPanel>
      ))}
      <TabPanel id="summary" className={styles.wizard}>
        <Summary run={run} />
      </TabPanel>
    </Tabs>
  );
}
