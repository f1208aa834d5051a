import { nodeTypes, type NodeType } from './vocabulary.ts';

export const relations = [
  'uses',
  'follows',
  'contains',
  'blocked_by',
  'governed_by',
  'operates',
  'replaces',
] as const;
export type Relation = (typeof relations)[number];

type Ends = Partial<Record<NodeType, readonly NodeType[]>>;

const matrix: Record<Relation, Ends> = {
  uses: { work: ['resource'], procedure: ['resource'], resource: ['resource'] },
  follows: { work: ['procedure'], procedure: ['procedure'] },
  contains: { work: ['work'], resource: ['resource'] },
  blocked_by: { work: ['work'] },
  governed_by: { work: ['rule'], procedure: ['rule'], resource: ['rule'] },
  operates: { person: ['resource', 'procedure'] },
  replaces: Object.fromEntries(nodeTypes.map((type) => [type, [type]])),
};

export function canRelate(from: NodeType, relation: Relation, to: NodeType): boolean {
  return matrix[relation][from]?.includes(to) ?? false;
}

export function relationsBetween(from: NodeType, to: NodeType): Relation[] {
  return relations.filter((relation) => canRelate(from, relation, to));
}
