import {
  aside,
  condition,
  englishVerbs,
  englishVerbsOrNouns,
  falseInfinitives,
  functionWords,
  obligation,
  openingAdverbs,
  plain,
  restriction,
  spanishImperatives,
} from './vocabulary.ts';

export type DocumentLanguage = keyof typeof functionWords;

const statesAFact = /^\S+( \S+)? (is|are|was|were|has|have|will|can|contains|includes|runs|lives|uses)\b/;

export function languageOf(text: string): DocumentLanguage {
  const sample = plain(text.slice(0, 20_000)).split(' ');
  const count = (language: DocumentLanguage): number =>
    sample.filter((word) => functionWords[language].has(word)).length;
  return count('spanish') > count('english') ? 'spanish' : 'english';
}

/** Whether a sentence tells its reader what to do or not to do, as opposed to describing something. */
export function givesOrder(sentence: string, language: DocumentLanguage): boolean {
  // Quoted code may hold any word.
  const text = plain(sentence.replaceAll(/`[^`]*`/g, '`code`'));
  if (isAside(sentence)) return false;
  if (obligation.test(text)) return true;
  const clauses = text.split(/[;:] | [-–—→]+ /).map(plain);
  return clauses.some((clause, position) => {
    // After a name in code, as in "`make lint`: run the linter", comes a description of it.
    if (position > 0 && clauses[position - 1] === '`code`') return restriction.test(clause);
    const parts = condition.test(clause) ? clause.split(/, | then /) : [clause];
    return parts.some((part) => opensWithOrder(part, language));
  });
}

export function isAside(sentence: string): boolean {
  return sentence.endsWith('?') || aside.test(plain(sentence));
}

export function opensWithOrder(clause: string, language: DocumentLanguage): boolean {
  if (restriction.test(clause)) return true;
  const order = clause.replace(openingAdverbs, '');
  const [verb = '', next] = order.split(' ');
  if (restriction.test(order)) return true;
  if (next === undefined || next === 'of') return false;
  if (englishVerbs.has(verb)) return true;
  if (englishVerbsOrNouns.has(verb)) return !statesAFact.test(order);
  if (spanishImperatives.has(verb)) return next !== 'de' || verb.startsWith('asegur');
  return language === 'spanish' && /^[a-z]+[aei]r(se|l[oae]s?)?$/.test(verb) && !falseInfinitives.has(verb);
}
