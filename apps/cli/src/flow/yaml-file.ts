// A YAML or JSON file, read so that each value stays the text that was typed, and each error has a line number.
import { closestName, EngramConfigError, type ErrorCode } from '@engram/base';
import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type ParsedNode,
  Parser,
  visit,
} from 'yaml';
import { escapeProse, unescapeProse } from './prose.js';

const MAX_DEPTH = 40;
/** An alias is read again wherever it stands, so a small file could otherwise take for ever. */
const MAX_ALIAS_READS = 500;

const USUAL_REMEDY = 'Check its indentation. If the value starts with a quote or a sign, put quotes around all of it.';
const REMEDIES: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_INDENT: 'Line it up with the keys beside it, and close any bracket above it.',
  MISSING_CHAR: 'Check that each quote is closed, and that each key has a colon and a space after it.',
};

export type YamlNode = ParsedNode;

export class YamlFile {
  readonly root: YamlNode;
  readonly #path: string;
  readonly #lines = new LineCounter();
  readonly #anchored = new Map<YamlNode, YamlNode | undefined>();
  readonly #text: string;
  #aliasReads = 0;

  constructor(path: string, text: string) {
    this.#path = path;
    this.#text = escapeProse(text);
    const documents = [...new Composer({ uniqueKeys: false }).compose(this.#tokens())];
    const [fault] = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
    if (fault) {
      const problem = `this is not valid YAML (${unescapeProse(fault.message, false)})`;
      throw this.errorAt(fault.pos[0], problem, REMEDIES[fault.code] ?? USUAL_REMEDY);
    }
    const [document, another] = documents.filter(({ contents }) => contents && !isBlank(contents));
    if (another) throw this.errorAt(another.range[0], 'a second document starts here', 'Give each its own file.');
    if (!document?.contents) throw this.errorAt(0, 'the file is empty', 'See `engram run --help` for an example.');
    this.root = document.contents;
    this.#findAnchors(document);
  }

  lineOf(where: YamlNode | number): number {
    return Math.max(1, this.#lines.linePos(typeof where === 'number' ? where : where.range[0]).line);
  }

  errorAt(where: YamlNode | number, problem: string, remedy: string, code: ErrorCode = 'invalid_argument'): Error {
    const [file, line] = [this.#path, this.lineOf(where)];
    return new EngramConfigError(code, `${file}:${line}: ${problem}`, { remedy, facts: { file, line } });
  }

  resolveAlias(node: YamlNode, depth = 0): YamlNode {
    if (depth > MAX_DEPTH) throw this.#tooDeep(node);
    if (!isAlias(node)) return node;
    if (++this.#aliasReads > MAX_ALIAS_READS)
      throw this.errorAt(node, `aliases are used over the limit of ${MAX_ALIAS_READS} times`, 'Write the values out.');
    const target = this.#anchored.get(node);
    if (target) return target;
    const problem = 'a value that starts with * names an anchor, and there is none of this name';
    throw this.errorAt(node, problem, 'Put quotes around the value.');
  }

  /** As it was written: `007` and `no` stay what they are. */
  text(given: YamlNode, what: string): string {
    const node = this.resolveAlias(given);
    if (!isScalar(node)) throw this.errorAt(given, `${what} must be text`, 'Put quotes around it.');
    // Dropping the `#5` of `click Order #5` would click something else.
    const isCut = node.type === 'PLAIN' && /^[ \t]*#\S/.test(this.#text.slice(node.range[1], node.range[1] + 200));
    if (!isCut) return unescapeProse(node.source, node.type === 'PLAIN');
    const remedy = 'Put quotes around the words that hold it. If it is a comment, put a space after the #.';
    throw this.errorAt(node, 'YAML takes all from the # on for a comment', remedy);
  }

  items(given: YamlNode, what: string): YamlNode[] {
    const node = this.resolveAlias(given);
    if (isSeq(node)) return node.items as YamlNode[];
    throw this.errorAt(given, `${what} must be a list`, 'Start each item with a dash and a space.');
  }

  /** With `known`, any other key is a mistake. */
  fields(given: YamlNode, what: string, known?: readonly string[]): Map<string, { key: YamlNode; value: YamlNode }> {
    const node = this.resolveAlias(given);
    const remedy = `Write it as in \`${known?.[0] ?? 'name'}: …\`, with a space after the colon.`;
    if (!isMap(node)) throw this.errorAt(given, `${what} must have keys`, remedy);
    const fields = new Map<string, { key: YamlNode; value: YamlNode }>();
    for (const { key, value } of node.items) {
      const name = this.text(key, 'a key');
      if (known && !known.includes(name)) throw this.unknownKey(key, name, what, known);
      if (fields.has(name))
        throw this.errorAt(
          key,
          `"${name}" is given twice`,
          'Leave one out. If a new step starts here, put a dash before it.',
        );
      if (!value) throw this.errorAt(key, `"${name}" has no value`, 'Put a colon, a space and the value after it.');
      fields.set(name, { key, value });
    }
    return fields;
  }

  unknownKey(key: YamlNode, name: string, what: string, known: readonly string[]): Error {
    const near = name.length < 100 ? closestName(name, known) : undefined;
    const remedy = near ? `Did you mean "${near}"?` : `Its keys are ${known.join(', ')}.`;
    return this.errorAt(key, `${what} has no key "${name.slice(0, 60)}"`, remedy);
  }

  /** The depth is watched token by token, so that nothing ever recurses into too deep a file. */
  *#tokens(): Generator<CST.Token> {
    const parser = new Parser(this.#lines.addNewLine);
    this.#lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(this.#text)) {
      yield* parser.next(lexeme);
      // The stack also holds the document and the value that is being read.
      if (parser.stack.length > MAX_DEPTH + 2) throw this.#tooDeep(parser.offset);
    }
    yield* parser.end();
  }

  #findAnchors(document: Document): void {
    const anchors = new Map<string, YamlNode>();
    visit(document, {
      Node: (_, node) => {
        if (isAlias(node)) this.#anchored.set(node as YamlNode, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node as YamlNode);
      },
    });
  }

  #tooDeep(where: YamlNode | number): Error {
    return this.errorAt(where, `it is nested over the limit of ${MAX_DEPTH} levels`, 'Flatten it.');
  }
}

export function isBlank(node: YamlNode): boolean {
  return isScalar(node) && node.type === 'PLAIN' && node.source === '';
}
