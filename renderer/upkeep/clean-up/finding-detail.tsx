import { ArrowLeftRight, BookOpen, Check, Pin, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSessionName } from '#renderer/hosts/watch/session-name.tsx';
import { UnreadText, useReading } from '#renderer/loom/authorship/reading.tsx';
import { CardContent, detailFields } from '#renderer/loom/cards/card-view.tsx';
import { useFieldName } from '#renderer/loom/cards/field-name.ts';
import { entriesOf } from '#renderer/loom/cards/field-text.ts';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field, Segments } from '#renderer/ui/fields.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { DetailPane, Inline, Section, Spacer, Stack, Title } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import { causes, isUndecided } from '#shared/findings.ts';
import type { Finding } from '#shared/operations/upkeep/clean-up.ts';
import { Changes } from './changes.tsx';
import { stateMarks, useStanding } from './finding-row.tsx';
import { SideBySide } from './side-by-side.tsx';
import styles from './wizard.module.css';

function Unread({ id }: { id: string }): ReactNode {
  return <Loaded query={useReading(id)}>{(reading) => <UnreadText reading={reading} />}</Loaded>;
}

function Subject({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('node.get', { id })}>
      {(node) =>
        [node.body, ...detailFields.map((field) => node[field])].flatMap(entriesOf).length > 0 && (
          <Section title={t('cleanUp.card')}>
            <CardContent card={node} />
          </Section>
        )
      }
    </Loaded>
  );
}

function Reason({ finding }: { finding: Finding }): ReactNode {
  const { t } = useTranslation();
  const { subject, cause, amount = 0, detail = '', proposedBy = '', skipped } = finding;
  const session = useSessionName(cause === 'abandoned' ? detail : proposedBy);
  return (
    <Stack>
      <Title>{subject.title}</Title>
      <p className={styles.reason}>{t(`cleanUp.cause.${cause}`, { amount, detail, session })}</p>
      {skipped && (
        <Callout {...stateMarks.skipped} role="alert">
          {t('cleanUp.skipped', { reason: worded(skipped, finding.skippedWording) })}
        </Callout>
      )}
    </Stack>
  );
}

interface Props {
  finding: Finding;
  onDecided: (finding: Finding) => void;
  onUndo: (() => void) | undefined;
}

export function FindingDetail({ finding, onDecided, onUndo }: Props): ReactNode {
  const { t } = useTranslation();
  const { id, nodes, subject, cause, state } = finding;
  const { fixes, fills = 'body' } = causes[cause];
  const { go } = useNavigation();
  const standingOf = useStanding();
  const fieldName = useFieldName();
  const [fix, setFix] = useDraft(`${id} fix`, finding.fix);
  const [text, setText] = useDraft(`${id} text`, '');
  const [swap, setSwap] = useDraft(`${id} swap`, false);
  const isOpen = isUndecided(finding);
  const hasPreview = state === 'applied' || (isOpen && fix !== 'fill' && fix !== 'review');
  const preview = useRead('gc.preview', { id, fix, swap }, { enabled: hasPreview });
  const isRefusedAgain = preview.isError && preview.error.message === finding.skipped;
  const applying = useWrite('gc.apply');
  const keeping = useWrite('gc.keep');

  const canDecide = isOpen && !applying.isPending && !keeping.isPending;
  const canApply = canDecide && (fix !== 'fill' || text.trim() !== '');
  const onSuccess = ({ findings: [decided] }: { findings: Finding[] }): void => {
    if (decided && !isUndecided(decided)) onDecided(decided);
  };
  const apply = (): void =>
    applying.mutate({ ids: [id], fix, swap, text: fix === 'fill' ? text : undefined }, { onSuccess });
  const keep = (): void => keeping.mutate({ ids: [id] }, { onSuccess });
  useKeys({ a: canApply ? apply : undefined, s: canDecide ? keep : undefined });

  const bar = (
    <>
      {nodes.map((node) => (
        <NodeLink key={node} id={node} />
      ))}
      <Spacer />
      {state !== 'open' && <Badge {...stateMarks[state]}>{standingOf(finding)}</Badge>}
    </>
  );
  const decision = (
    <>
      <Problem error={applying.error ?? keeping.error} />
      <Inline>
        <Button icon={Pin} isDisabled={!canDecide} onPress={keep}>
          {t('cleanUp.keep')}
        </Button>
        <Spacer />
        {fix === 'merge' && (
          <Button variant="quiet" icon={ArrowLeftRight} onPress={() => setSwap(!swap)}>
            {t('cleanUp.swap')}
          </Button>
        )}
        <Button variant="primary" icon={Check} isDisabled={!canApply} onPress={apply}>
          {t(`cleanUp.fix.${fix}`)}
        </Button>
      </Inline>
    </>
  );
  const undoing = (
    <Inline>
      <Spacer />
      <Button icon={Undo2} onPress={onUndo}>
        {t('cleanUp.undo')}
      </Button>
    </Inline>
  );
  const [stays = '', goes] = swap ? nodes.toReversed() : nodes;
  return (
    <DetailPane label={id} bar={bar} footer={isOpen ? decision : state !== 'resolved' && undoing}>
      <Reason finding={finding} />
      {goes !== undefined && state !== 'applied' && (
        <SideBySide stays={stays} goes={goes} isProposed={isOpen} />
      )}
      {cause === 'old_unread_code' && (
        <Inline>
          <Button icon={BookOpen} onPress={() => go('authorship', undefined, { project: subject.project })}>
            {t('lines.readNext')}
          </Button>
        </Inline>
      )}
      {isOpen && fixes.length > 1 && (
        <Inline>
          <Segments
            label={t('cleanUp.fixes')}
            value={fix}
            options={fixes.map((value) => ({ value, label: t(`cleanUp.fix.${value}`) }))}
            onChange={setFix}
          />
        </Inline>
      )}
      {isOpen && fix === 'fill' && (
        <Field label={fieldName(fills)} rows={3} value={text} onChange={setText} />
      )}
      {hasPreview && !isRefusedAgain && (
        <Section title={t(isOpen ? 'cleanUp.preview' : 'cleanUp.didChange')}>
          <Loaded query={preview}>{(effect) => <Changes effect={effect} />}</Loaded>
        </Section>
      )}
      {goes === undefined && (fix === 'review' ? <Unread id={subject.id} /> : <Subject id={subject.id} />)}
    </DetailPane>
  );
}
