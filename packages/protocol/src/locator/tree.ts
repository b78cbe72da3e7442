// A locator as plain data. `locatorFor` builds one, the page may refine it, and each output has a printer.

/** Finds an element by what it is and what it belongs to, and not by where it stands today. */
export interface LocatorTree {
  /** The `iframe` or shadow host that the search starts in. */
  parent?: LocatorTree;
  /** Outermost first. */
  scopes: Scope[];
  /** Alternative ways to select the element inside the scopes, best first. */
  selectors: Selector[];
  /** Selectors that the element may or may not match. They are of use only in a union with the others. */
  guesses?: Selector[];
  /** Which one is meant if several match. */
  pick?: MatchPick;
  /** What the target says and the tree cannot, in it or in a parent. Each printer's caller decides which it accepts. */
  caveats?: Caveat[];
}

export type Caveat = 'picked-by-content' | 'list-position' | 'closed-shadow-root' | 'grid-cell' | 'unnamed-owner';

/** An element's whole text. In a tree for an exported script it is a template. */
export interface TextMatch {
  text: string;
  /** Case and surrounding punctuation may differ. */
  loose?: true;
}

export type Selector = (
  | {
      by: 'role';
      role: string;
      name?: TextMatch;
      /** A regular expression for the name with any count. A printer that can prefers it to `name`. */
      pattern?: string;
    }
  | { by: 'label'; name: TextMatch; role?: string }
  | { by: 'text' | 'alt' | 'frame'; name: TextMatch }
  | {
      by: 'css';
      css: string;
      /** The page's texts in `css`, unescaped, so that Node can check them for secrets. */
      texts?: string[];
    }
  | { by: 'xpath'; xpath: string }
) & {
  /** XPath predicates that each match must satisfy. */
  where?: string[];
  /** Texts that each match must contain. Unlike XPath, this reaches into shadow roots. */
  hasText?: TextMatch[];
};

export type Scope = RecordScope | TitledScope | DialogScope | SelectorScope;

/** A compound selector as data, so that it can be written as CSS or as XPath. */
export interface ElementPattern {
  tag?: string;
  id?: string;
  classes?: string[];
  attributes?: Record<string, string>;
}

/** A text that identifies an owner, and where in the owner it stands. */
export interface ScopeKey extends TextMatch {
  /** The words of `text` that a variable gives. The others belong to the record that it was recorded with. */
  part?: string;
  /** The header over it. */
  column?: string;
  /** The tag and classes of its element. */
  element?: ElementPattern;
}

/** A table row or a list item that shows all of these keys. */
export interface RecordScope {
  kind: 'row' | 'item';
  keys: ScopeKey[];
  /** The element lies in another record, nested in this one. */
  nested?: true;
}

/** An owner that markup does not delimit. It reaches from its title up to the next title of the same kind. */
export interface TitledScope {
  kind: 'card' | 'block' | 'line' | 'section';
  title: ScopeKey;
  keys: ScopeKey[];
  /** The element's name. The owner reaches no further than the nearest box that shows it. */
  content?: TextMatch;
}

export interface DialogScope {
  kind: 'dialog';
  title?: TextMatch;
}

export interface SelectorScope {
  kind: 'selector';
  selector: Selector;
  /** How the element stands to what the selector matches. By default it is a descendant. */
  axis?: 'self' | 'descendant-or-self';
  /** It only tells the element from look-alikes, and may be left out while there are none. */
  optional?: boolean;
}

export type MatchPick =
  /** The instruction asked for a position. A negative index counts from the end. */
  | { by: 'position'; index: number }
  /** Only their order tells identical elements apart. */
  | { by: 'order'; index: number }
  /** A twin's trait tells them apart. `css` is absent if CSS cannot express it. */
  | { by: 'trait'; trait: string; value: string; css?: string };
