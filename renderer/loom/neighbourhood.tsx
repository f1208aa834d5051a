import { Handle, MarkerType, Position, ReactFlow, type Edge, type Node, type NodeProps } from '@xyflow/react';
import '@xyflow/react/base.css';
import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { Segments } from '#renderer/ui/fields.tsx';
import { Inline, Stack } from '#renderer/ui/layout.tsx';
import { Isolated } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import type { Summary } from '#shared/cards.ts';
import type { Output } from '#shared/operations/index.ts';
import { nodeSize, placesOf } from './graph-layout.ts';
import styles from './neighbourhood.module.css';

type CardNode = Node<Summary, 'card'>;

function Card({ data: node }: NodeProps<CardNode>): ReactNode {
  const { item, open } = useNavigation();
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <button
        type="button"
        className={styles.card}
        aria-current={node.id === item}
        title={`${node.id} · ${node.title}`}
        onClick={() => open(node.id)}
      >
        <NodeIcon card={node} />
        <Isolated>{node.title}</Isolated>
      </button>
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

const nodeTypes = { card: Card };

function Drawing({ graph }: { graph: Output<'node.graph'> }): ReactNode {
  const { t } = useTranslation();
  const { nodes, edges } = useMemo(() => {
    const places = placesOf(
      graph.nodes.map(({ id }) => id),
      graph.links,
    );
    return {
      nodes: graph.nodes.map((node): CardNode => ({
        id: node.id,
        type: 'card',
        data: node,
        position: places.get(node.id) ?? { x: 0, y: 0 },
        ...nodeSize,
      })),
      edges: graph.links.map(({ from, relation, to }): Edge => ({
        id: `${from} ${relation} ${to}`,
        source: from,
        target: to,
        label: t(`cards.outgoing.${relation}`),
        ariaLabel: `${from} ${t(`cards.outgoing.${relation}`)} ${to}`,
        markerEnd: { type: MarkerType.ArrowClosed },
      })),
    };
  }, [graph, t]);
  return (
    <div className={styles.drawing}>
      <ReactFlow
        // The view is fitted once, so other nodes need a new one.
        key={nodes.map(({ id }) => id).join()}
        aria-label={t('loom.aspect.graph')}
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        minZoom={0.2}
        fitView
        fitViewOptions={{ maxZoom: 1, padding: '16px' }}
        // Its link could not be followed: the page may open no window.
        proOptions={{ hideAttribution: true }}
      />
    </div>
  );
}

export function Neighbourhood({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const [depth, setDepth] = useState(1);
  const query = useRead('node.graph', { id, depth });
  return (
    <Stack>
      <Inline>
        <Segments
          label={t('loom.depth')}
          value={String(depth)}
          options={[1, 2, 3].map((count) => ({ value: String(count), label: t('loom.steps', { count }) }))}
          onChange={(steps) => setDepth(Number(steps))}
        />
        {query.data?.cut && <p className={styles.remark}>{t('loom.cut')}</p>}
        {query.data?.links.length === 0 && <p className={styles.remark}>{t('loom.unlinked')}</p>}
      </Inline>
      <Loaded query={query}>{(graph) => <Drawing graph={graph} />}</Loaded>
    </Stack>
  );
}
