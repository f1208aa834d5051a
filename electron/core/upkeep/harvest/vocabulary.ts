// The words by which English and Spanish documents tell their readers what to do. All are lower case, without
// accents. Verbs that more often start a description as a noun (test, build, support) are listed apart.

const words = (list: string): string[] => list.trim().split(/\s+/);

export const englishVerbs = new Set(
  words(`
  add adhere adopt aim allow annotate apply ask assume avoid be begin bump choose cite clarify clean communicate
  configure confirm consider consult create declare define delete deploy describe destroy disable discuss do enable
  encrypt enforce ensure escalate exclude explain export extend extract favor favour find fix follow generate give go
  handle implement include inform initialize inspect install investigate isolate keep leave let leverage maintain make
  mention migrate minimize mock move notify obtain omit open optimize organize pass pick pin place prefer prefix
  prepare preserve prevent prioritize propose protect provide publish put raise read rebase reduce refactor refer
  regenerate reject rely remember remove rename replace require resolve respect respond restart restrict return reuse
  revert rotate run sanitize save send separate set sign skip specify split squash start stay stick stop store strive
  submit take tell think throw treat try update upgrade use validate verify wait wrap write`),
);

export const englishVerbsOrNouns = new Set(
  words(`
  back branch build cache call catch change check close comment commit design document edit file focus fork format
  group import label limit link lint list log mark match measure merge monitor name order plan pull push record release
  report request review scope search sort structure tag test track type watch work`),
);

/** Regular verbs, from which the imperatives are formed. */
const spanishInfinitives = words(`
  abrir actualizar agregar anadir aplicar asegurar avisar borrar cambiar cifrar comprobar confirmar conservar consultar
  crear cubrir declarar definir dejar describir documentar editar ejecutar eliminar emplear enviar escribir esperar
  evitar explicar generar guardar implementar indicar informar instalar lanzar leer limitar limpiar marcar modificar
  nombrar notificar pasar preguntar preservar priorizar procurar publicar realizar recordar registrar respetar responder
  revisar separar subir tocar trabajar tratar usar utilizar validar verificar`);

const irregularImperatives = words(`
  asegurate asegurese cierra comprueba compruebe corrige detente elige explique haga haz incluya incluye manten mantenga
  pide pon prefiere prueba recuerda recuerde siga sigue ten utilice verifique`);

export const spanishImperatives = new Set([
  ...irregularImperatives,
  ...spanishInfinitives.flatMap((verb) => [`${verb.slice(0, -2)}a`, `${verb.slice(0, -2)}e`]),
]);

/** Words that end like a Spanish infinitive, and are not one. */
export const falseInfinitives = new Set(
  words(
    'ayer cualquier primer tercer lugar similar particular estandar par mayor master docker linter server user after',
  ),
);

export const functionWords = {
  english: new Set(words('the and of to is for with that this are be it in on')),
  spanish: new Set(words('el la los las de del que y en con para por un una es se sin al')),
};

/** An obligation or a ban, wherever in a sentence it stands. */
export const obligation = new RegExp(
  `\\b(${[
    "must|mustn't|shall|should|shouldn't|ought to|ha(ve|s) to|needs? to|may (not|only)|never|always",
    '(is|are) (strictly )?(required|expected|mandatory|preferred|recommended|encouraged|discouraged)',
    "requires|(cannot|can't) (be|exceed|contain|have)|necesitan?|requieren?|no pueden? (ser|superar|tener)",
    'forbidden|prohibited|banned|not (be )?(allowed|permitted|accepted|acceptable)|make sure|be sure',
    'under no circumstances|on no account|(is|are) only (allowed|permitted)|^(all|every|each) (\\S+ ){1,4}needs? an?',
    'bajo ningun concepto|bajo ninguna circunstancia|en ningun caso|solo se (permiten?|aceptan?)',
    "please|we (use|prefer|require|follow|expect|recommend|ask|avoid|do not|don't)",
    'deb(e|es|en|emos|era|eras|eran|eria|erias|erian)|(tiene|tienes|tienen|hay) que|han? de|nunca|jamas|siempre',
    'prohibid[oa]s?|prohibe|obligatori[oa]s?|imprescindible|es necesario|no se (permiten?|aceptan?|pueden?)',
    'no (esta|estan) permitid[oa]s?|se (recomienda|exige)|por favor',
  ].join('|')})\\b`,
);

/** A ban or a limit, when it opens a clause. */
export const restriction =
  /^(do not|don't|only|no(?! (longer|hay|es|existe|one|need)\b)|solo|solamente|unicamente)\s/;

/** Before an item of a list, it bans what the item names. */
export const banSign = /^[❌🚫⛔]/u;

/** What may stand before an imperative. */
export const openingAdverbs =
  /^((and|but|then|also|first|next|finally|just|simply|instead|otherwise|\w{4,}ly|y|pero|luego|despues|primero|tambien|\w+mente),? )+/;

/** Opens a clause after which the order comes. */
export const condition =
  /^(if|when|whenever|before|after|once|unless|while|for|to|in|on|at|during|si|cuando|antes|despues|tras|para|al|en)\b/;

/** Points the reader somewhere, or chats. */
export const aside =
  /^(see|read more|learn more|for more|for example|e\.g\.|examples?\b|thanks?|feel free|welcome|note that|ver|vease|ejemplos?\b|por ejemplo|para mas|gracias)\b/;

/** A label or heading that turns what follows it into an order, and without which that may say the opposite. */
export const polarity = new RegExp(
  [
    '^(never|always|dos?$|do not|avoid|must|required$|ask first|nunca|siempre|evitar?|obligatorio|(lo )?que no)\\b',
    "\\b(don'?ts?|forbidden|prohibited|banned|not allowed|anti-?patterns?|not to do|to avoid|prohibi\\w+|no hacer|a evitar)\\b",
  ].join('|'),
);

/** Announces the list below it. */
export const pointsAhead = /\b(the following|(any|none|all) of these|lo siguiente|l[ao]s siguientes)\b/;

/** A heading over what a product does, or will do. */
export const featureHeading =
  /^((key|main|core) )?(features|capabilities|roadmap|what it does|funcionalidades|caracteristicas|que hace)\b/;

/** A heading whose list items are rules, however they are worded. */
export const ruleHeading =
  /\b(rules?|conventions?|guidelines?|standards?|style|polic(y|ies)|principles?|constraints?|invariants?|practices|checklist|boundaries|reglas?|normas?|convenci(on|ones)|estilo|politicas?|principios?|restricciones|practicas|pautas|directrices)\b/;

/** A heading under which nothing is a rule. */
export const idleHeading =
  /^(table of contents|contents|toc|index|licen[cs]e|changelog|credits|acknowledge?ments|see also|tabla de contenidos?|contenidos?|indice|licencia|agradecimientos)$/;

/** Lower case, without accents or leading symbols. */
export function plain(text: string): string {
  return text
    .normalize('NFD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll('’', "'")
    .replaceAll(/\s+/g, ' ')
    .toLowerCase()
    .replace(/^[^\p{L}`]+/u, '')
    .trim();
}
