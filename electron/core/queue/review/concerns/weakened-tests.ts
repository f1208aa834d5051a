import { say } from '#shared/messages/say.ts';
import type { Concern } from '#shared/operations/queue/review.ts';
import { concern } from './concern.ts';
import { surplus, type EditedLines, type Line } from './edited-lines.ts';
import { isTestFile } from './file-kinds.ts';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

const declaration = anyOf(
  /^(?:[xf]?it|x?test|specify|scenario|Deno\.test)(?:\.\w+){0,3}(?:\(| ['"])/, // JavaScript, Ruby, Elixir, Dart
  /^(?:async )?def test|^func [Tt]est|^(?:public )?function test/, // Python, Go, Swift, PHP
  /^#\[(?:\w+::)?test\b|^@(?:Parameterized)?Test\b|^\[(?:Fact|Theory|Test|TestMethod)\b|^TEST(?:_F|_P|_CASE)?\(/,
);
const skip = anyOf(
  /\b(?:it|test|describe|suite|context|this)(?:\.\w+){0,2}\.(?:skip|skipIf|only|todo|fixme|fails|failing)\b/,
  /^[xf](?:it|test|describe|context)[( ]|\bskip: (?!false)|^(?:skip|pending)(?:$|[( ]['"])/,
  /pytest\.(?:mark\.)?(?:skip|xfail)|^@(?:unittest\.)?(?:skip|expectedFailure)|\.skipTest\(|\bt\.Skip|markTest(?:Skipped|Incomplete)|XCTSkip/,
  /^#\[ignore\b|^@(?:Disabled|Ignore)\b|^\[Ignore\b|\bSkip ?= ?"|^@tag :skip/,
);
const assertion =
  /\b(?:expect|assert|XCTAssert|ASSERT_|EXPECT_|refute)\w*[ (.!]|\b(?:Assert|require)\.[A-Z]|\bt\.(?:Error|Fatal|is|deepEqual|equal|ok)|\.should\b|pytest\.raises/;
/** It cannot fail, or it does not run. */
const noAssertion =
  /^(?:\/\/|\/?\*|#(?!\[)|import |from |const \w+ = require)|\b(?:expect|assert\w*(?:\.ok)?!?)[ (](?:true|True|1)(?:\)|;|$)/;

const isDeclaration = ({ text }: Line): boolean => declaration.test(text);
const isAssertion = ({ text }: Line): boolean => assertion.test(text) && !noAssertion.test(text);

/** Tests that were deleted, skipped or stripped of assertions. One that moved to another file is none of these. */
export function weakenedTests(files: EditedLines[]): Concern[] {
  const [lostTests, lostAssertions] = [lossesOf(files, isDeclaration), lossesOf(files, isAssertion)];
  return files.flatMap((file) => {
    const { path, added, isDeleted, content } = file;
    // Some languages keep their tests beside the code.
    if (!isTestFile(path) && !/#\[cfg\(test\)\]|import\.meta\.vitest/.test(content)) return [];
    const [tests, assertions] = [lostTests(file), lostAssertions(file)];
    const skipped = added.filter(({ text }) => skip.test(text));
    const found: Concern[] = [];
    if (tests > 0)
      found.push(
        concern(
          'test_deleted',
          isDeleted ? say('review.testFileDeleted') : say('review.testsDeleted', { count: tests }),
          path,
        ),
      );
    else if (assertions > 0)
      found.push(concern('assertions_removed', say('review.assertionsRemoved', { count: assertions }), path));
    if (skipped[0]) found.push(concern('test_skipped', say('review.testsSkipped'), path, skipped[0].number));
    return found;
  });
}

/** For a file, how many fewer such lines it has, less those that turn up in another. */
function lossesOf(files: EditedLines[], counts: (line: Line) => boolean): (file: EditedLines) => number {
  const gone = new Set(
    surplus(
      files.flatMap(({ removed }) => removed.filter(counts)),
      files.flatMap(({ added }) => added.filter(counts)),
    ),
  );
  return ({ added, removed }) =>
    removed.filter((line) => gone.has(line)).length - added.filter(counts).length;
}
