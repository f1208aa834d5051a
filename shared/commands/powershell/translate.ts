import type { Node } from 'web-tree-sitter';
import { shellWord } from '../../shell-words.ts';
import { opaque, programName, translateCommand, type Piped, type Translated } from './commands.ts';
import { translateLoosely } from './loosely.ts';
import type { Argument } from './parameters.ts';
import {
  asArgument,
  asPath,
  decode,
  isKnown,
  literal,
  textOf,
  unknownValue,
  Unreadable,
  variableName,
  type Word,
} from './words.ts';

/** Shows `visit` the syntax tree of a text, whose positions are those of the text. It throws `Unreadable` if there is none. */
export type Parse = (source: string, visit: (root: Node) => string) => string;

const deepest = 30;
/** Text that is run is parsed anew, which costs far more than a bracket. */
const depthOfEvaluating = 8;
const harmlessMethod =
  /^(trim(start|end)?|split|substring|to(string|lower|upper)|contains|(starts|ends)with|(last)?indexof|pad(left|right))$/i;
const harmlessType =
  /^\[(int|long|double|bool|string|char|datetime|array|regex|pscustomobject|ordered|math)(\[\])?\]$/i;
const listItem = /(?:'[^']*'|"[^"]*"|[^,])+/g;
const controlFlow = /^(if|for|while|do|try|function|flow_control)_statement$/;

/**
 * The bash command line that runs the same programs and touches the same files. It is made to be judged and approved,
 * never to be run.
 */
export function translate(source: string, parse: Parse, depth = 0): string {
  try {
    if (depth > deepest) throw new Unreadable();
    return parse(source, (root) => new Translation(source, parse, depth).statements(root));
  } catch (error) {
    // A RangeError is the stack running out.
    if (error instanceof Unreadable || error instanceof RangeError) return translateLoosely(source);
    throw error;
  }
}

const childrenOf = (node: Node): Node[] => node.namedChildren.filter(({ type }) => type !== 'comment');

/** The grammar wraps every value in one node for each level of precedence. */
function unwrapped(node: Node): Node {
  const only = node.childCount === 1 ? node.firstNamedChild : null;
  return only && /(expression|_expr)$/.test(node.type) ? unwrapped(only) : node;
}

/** The outermost nodes of some types below a node. */
function outermost(node: Node, types: RegExp): Node[] {
  return childrenOf(node).flatMap((child) => (types.test(child.type) ? child : outermost(child, types)));
}

class Translation {
  readonly #source: string;
  readonly #parse: Parse;
  #depth: number;

  constructor(source: string, parse: Parse, depth: number) {
    this.#source = source;
    this.#parse = parse;
    this.#depth = depth;
  }

  #text(node: Node, last = node): string {
    return this.#source.slice(node.startIndex, last.endIndex).trim();
  }

  /** Everything that runs below a node. */
  statements(node: Node): string {
    if (++this.#depth > deepest) throw new Unreadable();
    const found = outermost(node, /^(pipeline|invokation_\w+|cast_expression|param_block)$|_statement$/);
    const bash = found.map((each) => this.#statement(each)).filter(Boolean);
    this.#depth--;
    return bash.join('; ');
  }

  #statement(node: Node): string {
    if (node.type === 'empty_statement') return '';
    if (node.type === 'pipeline')
      return childrenOf(node)
        .map((part) => this.#part(part))
        .join(' ');
    const source = shellWord(this.#text(node));
    const inside = this.statements(node) || ':';
    if (node.type === 'foreach_statement') {
      const name = variableName(this.#text(childrenOf(node).find(({ type }) => type === 'variable') ?? node));
      return `for ${name} in ${[...this.#stringsIn(node, 'pipeline'), `"\${value}"${source}`].join(' ')}; do ${inside}; done`;
    }
    if (controlFlow.test(node.type)) return `while : ${source}; do ${inside}; done`;
    if (this.#isHarmless(node)) return inside;
    const strings = this.#stringsIn(node);
    const setsVariable =
      /^\S*::SetEnvironmentVariable\(/i.test(this.#text(node)) && /^\w+$/.test(strings[0] ?? '');
    const sets = setsVariable ? `export ${strings[0]?.toUpperCase()}="\${value}"; ` : '';
    return `${sets}${inside}; ${opaque([source, ...strings])}`;
  }

  /** A method or a conversion can do anything: `[IO.StreamWriter]'a.txt'` empties that file. */
  #isHarmless(node: Node): boolean {
    const [owner, member] = childrenOf(node);
    if (owner?.type === 'type_literal') return harmlessType.test(this.#text(owner));
    return member?.type === 'member_name' && harmlessMethod.test(this.#text(member));
  }

  /** The strings below a node, or below its child of one type. Any of them may be a path. */
  #stringsIn(node: Node, childType?: string): string[] {
    const holder = childrenOf(node).find(({ type }) => type === childType) ?? node;
    const sources = outermost(holder, /^string_literal$/).map((each) => this.#text(each));
    return sources.filter((text) => !text.includes('$(')).map((text) => asPath(decode(text)));
  }

  #part(node: Node): string {
    if (node.type === 'pipeline_chain_tail') return this.#text(node);
    if (node.type === 'assignment_expression') return this.#assignment(node);
    const stages: string[] = [];
    let piped: Piped = 'nothing';
    for (const child of childrenOf(node)) {
      if (child.type === 'redirections') {
        stages.push(`${stages.pop()} ${this.#arguments(childrenOf(child)).redirections.join(' ')}`);
        continue;
      }
      const stage: Translated =
        child.type === 'command'
          ? this.#command(child, piped)
          : { bash: `echo ${this.#values(child).map(asArgument).join(' ')}`, gives: 'text' };
      stages.push(stage.bash);
      piped = stage.gives;
    }
    return stages.join(' | ');
  }

  #assignment(node: Node): string {
    const [left, operator, right] = childrenOf(node);
    if (!left || !operator || !right) throw new Unreadable();
    const value = `"$(${this.#statement(right)})"`;
    const target = this.#text(left);
    // To set a property, as in `(Get-Item a).IsReadOnly = $true`, may change a file.
    if (!/^\$(\{[^}]*\}|[\w:]+)$/.test(target)) return opaque([...this.#values(left).map(asArgument), value]);
    const exported = /^\$\{?env:/i.test(target) ? 'export ' : '';
    const before = this.#text(operator) === '=' ? '' : '"${value}"';
    return `${exported}${variableName(target)}=${before}${value}`;
  }

  #values(wrapped: Node): Word[] {
    const node = unwrapped(wrapped);
    const source = this.#text(node);
    if (node.type === 'array_literal_expression')
      return childrenOf(node).flatMap((each) => this.#values(each));
    const isPlain = /^(generic_token|command_(name|parameter)|variable|\w+_literal)$/.test(node.type);
    // `@name` spreads a table of arguments.
    if (/^@\w/.test(source)) throw new Unreadable();
    if (isPlain && outermost(node, /^sub_expression$/).length === 0) return [decode(source)];
    if (/^(-\d+|\$_\.(FullName|Path))$/i.test(source)) return [decode(source.replace(/\..*/, ''))];
    const isCall = /^(invokation_\w+|cast_expression)$/.test(node.type);
    const inside = isCall ? this.#statement(node) : this.statements(node);
    const output: Word = inside ? [{ expansion: `$( ${inside})` }] : [];
    if (/^(parenthesized|sub|array)_expression$/.test(node.type) && inside) return [output];
    return [[unknownValue, ...output, ...literal(source)]];
  }

  /** The grammar splits one argument into several nodes, and takes `>file` for a word. */
  #arguments(elements: Node[]): { args: Argument[]; redirections: string[] } {
    const args: Argument[] = [];
    const redirections: string[] = [];
    let joins: 'word' | 'list' | undefined;
    for (const element of elements) {
      const source = this.#text(element);
      const [, stream, operator, file = ''] = /^([\d*]?)(>>?|<)\s*(.*)/s.exec(source) ?? [];
      if (element.type === 'stop_parsing') throw new Unreadable();
      if (operator) {
        if (file === '' || /[(,]/.test(file)) throw new Unreadable();
        const target = /^(\$null|nul)$/i.test(file) ? '/dev/null' : asPath(decode(file));
        redirections.push(
          file.startsWith('&') ? '2>&1' : `${stream === '2' ? stream : ''}${operator} ${target}`,
        );
        joins = undefined;
      } else if (element.type === 'command_argument_sep' && source !== ':') {
        if (source === ',') joins = 'list';
        else if (joins === 'word') joins = undefined;
      } else {
        const isBare = element.type === 'generic_token' || source === ':';
        if (isBare && source.startsWith(',')) joins = 'list';
        const items = source.match(listItem) ?? [];
        const [first, ...others] = isBare ? items.map(decode) : this.#values(element);
        const list = (joins && args.pop()) || [];
        if (first) list.push(joins === 'word' ? [...(list.pop() ?? []), ...first] : first, ...others);
        args.push(list);
        joins = source.endsWith(',') ? 'list' : 'word';
      }
    }
    return { args, redirections };
  }

  #command(node: Node, piped: Piped): Translated {
    const nameNode = node.childForFieldName('command_name');
    const list = node.childForFieldName('command_elements');
    if (!nameNode) throw new Unreadable();
    const [name = []] = this.#values(nameNode);
    const elements = list ? childrenOf(list) : [];
    const program = programName(name);
    const given = elements.filter(({ type }) => type !== 'command_argument_sep').map(unwrapped);
    if (
      /^(foreach-object|foreach|%)$/.test(program) &&
      given.every(({ type }) => type === 'script_block_expression')
    ) {
      const body = given.map((block) => this.statements(block) || ':').join('; ');
      return { bash: `while read ps_item; do ${body || ':'}; done`, gives: piped };
    }
    const { args, redirections } = this.#arguments(elements);
    const { bash, gives } = this.#evaluated(program, args.flat()) ?? translateCommand(name, args, piped);
    return { bash: [bash, ...redirections].join(' '), gives };
  }

  /** For the commands that run the text which they are given. */
  #evaluated(program: string, words: Word[]): Translated | undefined {
    const texts = words.map(textOf);
    const source = (from: number): string => texts.slice(from).join(' ');
    const inSubshell = (bash: string): Translated => ({ bash: `( ${bash || ':'} )`, gives: 'text' });
    if (!words.every(isKnown) || words.length === 0) return undefined;
    const command = texts.findIndex((text) => /^[-/]c(ommand)?$/i.test(text)) + 1;
    if (program === 'cmd' && command > 0) return inSubshell(translateLoosely(source(command)));
    if (/^(start-process|start|saps)$/.test(program))
      return inSubshell(translateLoosely(texts.filter((text) => !/^-[A-Z][a-z]{2}/.test(text)).join(' ')));
    const isPlain = texts
      .slice(0, command - 1)
      .every((text) => /^(-(no\w+|executionpolicy)|bypass)$/i.test(text));
    const isShell = /^(pwsh|powershell)$/.test(program) && command > 0;
    if (!isShell && !/^(iex|invoke-expression)$/.test(program)) return undefined;
    const inner = source(command);
    return inSubshell(
      isShell && !isPlain
        ? `${opaque(words.map(asArgument))}; ${translateLoosely(inner)}`
        : translate(inner, this.#parse, this.#depth + depthOfEvaluating),
    );
  }
}
