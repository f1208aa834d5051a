import { connect, TelarError } from 'telar';

const telar = connect({ session: 'triage' });

await telar('node.create', { type: 'work', title: 'Read the new bug reports', priority: 1 });
const { work, context } = await telar('work.claim', {});
console.log(context.text);

try {
  await connect({ session: 'another' })('work.claim', { id: work.id });
} catch (error) {
  if (error instanceof TelarError) console.log(error.code);
}
await telar('work.close', { id: work.id, result: 'There were none', verification: 'Open the tracker' });
