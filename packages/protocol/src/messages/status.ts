// What a page says of how an action went.

/** What a message's markup, and never its words, says of it. An alert with no colour is a `warning`. */
export type MessageTone = 'error' | 'warning' | 'success' | 'neutral';

export interface StatusMessage {
  text: string;
  tone: MessageTone;
  /** Its tone is from a class or a type, and not only from its role. */
  isColoured?: boolean;
  /** A `field` is marked as invalid, and a `dialog` is the browser's own alert. */
  role: 'alert' | 'status' | 'field' | 'dialog' | 'none';
  /** Digests of where it stands, and of its classes. */
  place: string;
  style: string;
}

export interface PageStatus {
  messages: StatusMessage[];
  /** The last gesture asked a form to submit. */
  submitted: boolean;
  /** The page has a form that posts to the page's own path. */
  postsToItself: boolean;
  asksPassword: boolean;
}

export interface SignInSigns {
  /** A form that asks for an existing password, and for little else. */
  hasForm: boolean;
  /** A link, a button or a heading that says "Sign in". */
  hasOffer: boolean;
}
