/** The way to an element by what it is and belongs to, and not by where it stands today. */
export interface Trail {
  /** Outermost first. */
  scopes: TrailScope[];
  /** The ways to name the element inside them, best first. */
  names: TrailName[];
  /** Set if it is counted among those of its name, or is known only by its place among its twins: from which end. */
  counted?: 'first' | 'last';
}

export interface TrailSelector {
  css: string;
  /** XPath tests that must hold of what that matches. */
  where?: string[];
  /** Texts that it must show, which lie in a shadow root and so beyond XPath. */
  shows?: string[];
}

export interface TrailScope extends TrailSelector {
  /** It says whose the element is. The rest serve only to tell it from look-alikes. */
  binds: boolean;
  /** It matches the element itself, and not something around it. */
  isSelf?: boolean;
}

export type TrailName =
  | { role: string; name: string }
  | { role: string; pattern: string }
  | { label: string }
  | { text: string }
  | { xpath: string }
  | TrailSelector;
