import { asFields, fieldsOf, patiently, runGit } from './runner.ts';

/** By path, what the repository's attributes say of `attribute`. Where they say nothing, the path is left out. */
export async function attributeOf(
  tree: string,
  attribute: string,
  paths: string[],
): Promise<Map<string, boolean>> {
  const options = { ...patiently, input: asFields(paths) };
  const fields = fieldsOf(await runGit(tree, ['check-attr', '-z', '--stdin', attribute], options));
  const values = new Map<string, boolean>();
  for (let at = 0; at < fields.length; at += 3) {
    const [path = '', , value] = fields.slice(at, at + 3);
    if (value !== 'unspecified') values.set(path, value === 'set' || value === 'true');
  }
  return values;
}
