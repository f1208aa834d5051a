import { Archive, Link2 } from 'lucide-react';
import { type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { AuthorsDialog } from '#renderer/loom/authorship/authors-dialog.tsx';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { CardView } from '#renderer/loom/cards/card-view.tsx';
import { EditCard } from '#renderer/loom/cards/edit-card.tsx';
import { LinkPicker } from '#renderer/loom/cards/link-picker.tsx';
import { ProductionCard } from '#renderer/oversight/deploys/production-card.tsx';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { Segments } from '#renderer/ui/fields.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { DetailPane, Inline, Spacer, Title } from '#renderer/ui/layout.tsx';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { MoreMenu, type MenuEntry } from '#renderer/ui/menu.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { onDemand } from '#renderer/ui/on-demand.tsx';
import { Callout, Loaded } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { LoomNode } from '#shared/cards.ts';
import { Links, Mentions } from './links.tsx';
import { Revisions } from './revisions.tsx';
import { Standing } from './standing.tsx';

const Neighbourhood = onDemand('graph', async () => (await import('./neighbourhood.tsx')).Neighbourhood);

export const aspects = ['card', 'graph', 'history'] as const;
type CardTab = (typeof aspects)[number];

interface Props {
  aspect: CardTab;
  onAspect: (aspect: CardTab) => void;
  /** False where the list beside it links many nodes at once, by the same key. */
  hasKeys: boolean;
}

function CardAspect({ node, onLink }: { node: LoomNode; onLink: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      {node.replacedBy && (
        <Callout tone="neutral" icon={Archive}>
          <Markdown>{`${t('cards.incoming.replaces')} ${node.replacedBy}`}</Markdown>
        </Callout>
      )}
      {node.environment === 'production' ? <ProductionCard resource={node} /> : <CardView card={node} />}
      <Inline>
        <Standing node={node} />
        <Faint>
          <Time at={node.updatedAt} /> · <SessionName session={node.author} />
        </Faint>
        <Spacer />
        <Button icon={Link2} onPress={onLink}>
          {t('loom.addLink')}
        </Button>
      </Inline>
      <Links id={node.id} />
      <Mentions id={node.id} />
    </>
  );
}

function NodePane({ node, aspect, onAspect, hasKeys }: Props & { node: LoomNode }): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const { id, type, status, version } = node;
  const edit = (): void => showDialog(<EditCard node={node} />);
  const link = (): void => showDialog(<LinkPicker type={type} ids={[id]} />);
  useKeys({
    e: edit,
    l: hasKeys ? link : undefined,
    v: () => onAspect(aspects[aspects.indexOf(aspect) + 1] ?? 'card'),
  });

  function ending(): MenuEntry {
    if (type === 'work') return { label: t('loom.inQueue'), perform: () => go('queue', id) };
    const [label, operation] =
      status === 'retired'
        ? [t('loom.bringBack'), 'node.restore' as const]
        : [t('loom.retire'), 'node.retire' as const];
    return { label, perform: () => reportFailure(call(operation, { id, version })) };
  }
  const bar = (
    <>
      <NodeIcon card={node} />
      <Faint>{id}</Faint>
      <Spacer />
      <Segments
        label={t('loom.aspects')}
        value={aspect}
        options={aspects.map((value) => ({ value, label: t(`loom.aspect.${value}`) }))}
        onChange={onAspect}
      />
      <Button variant="quiet" onPress={edit}>
        {t('loom.edit')}
      </Button>
      <MoreMenu
        label={t('loom.more')}
        entries={[
          { label: t('loom.addLink'), key: 'l', perform: link },
          { label: t('authorship.whoWrote'), perform: () => showDialog(<AuthorsDialog id={id} />) },
          ending(),
        ]}
      />
    </>
  );
  return (
    <DetailPane label={id} bar={bar}>
      {aspect === 'card' ? <CardAspect node={node} onLink={link} /> : <Title>{node.title}</Title>}
      {aspect === 'history' && <Revisions node={node} />}
      {aspect === 'graph' && <Neighbourhood id={id} />}
    </DetailPane>
  );
}

export function CardDetail({ id, ...props }: Props & { id: string }): ReactNode {
  // A project's resource has a link for each work, so the links are read apart, a page at a time.
  const query = useRead('node.get', { id, withLinks: false });
  return <Loaded query={query}>{(node) => <NodePane key={id} node={node} {...props} />}</Loaded>;
}
