/** Keeps one column of a table in the index, under the rowid `key * 2 + parity`. */
const indexed = (table: string, column: string, parity: number): string => {
  const entry = (row: string): string => `${row}.key * 2 + ${parity}, ${row}.${column}`;
  const add = `insert into answer_search (rowid, text) select ${entry('new')} where new.${column} is not null;`;
  const drop = `insert into answer_search (answer_search, rowid, text)
    select 'delete', ${entry('old')} where old.${column} is not null;`;
  return `
insert into answer_search (rowid, text) select ${entry(table)} from ${table} where ${column} is not null;
create trigger index_new_${table} after insert on ${table} begin ${add} end;
create trigger index_changed_${table} after update of ${column} on ${table} begin ${drop} ${add} end;
create trigger index_deleted_${table} after delete on ${table} begin ${drop} end;`;
};

/** With secure-delete, a word that redaction takes out of an answer leaves the index at once. */
export const answerSearch = `
create virtual table answer_search using fts5 (text, content = '', tokenize = 'unicode61 remove_diacritics 2');
insert into answer_search (answer_search, rank) values ('secure-delete', 1);
${indexed('questions', 'answer', 0)}
${indexed('batches', 'comment', 1)}
`;
