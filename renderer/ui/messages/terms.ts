/** The statuses, types and other codes that a Spanish message names, as `{{status, term}}`. */
export const spanishTerms: ReadonlyMap<string, string> = new Map(
  Object.entries({
    work: 'trabajo',
    rule: 'regla',
    resource: 'recurso',
    procedure: 'procedimiento',
    person: 'persona',
  }),
);
