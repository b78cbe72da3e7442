// What a page holds just before a gesture, and so what a write that follows may carry. None of it is stored.

/** The values that may identify an element, by the attribute that holds them. Its record's are under `record:href` and the like. */
export type Ids = Record<string, string[]>;

export interface GestureData {
  ids: Ids;
  /** The key of the checkbox that the gesture toggles. */
  box?: string;
  /** A native dropdown's options. */
  options?: { label: string; value: string }[];
  form?: FormState;
}

/** The form around an element, or else its dialog or its page. */
export interface FormState {
  url: string;
  controls: ControlState[];
  boxes: BoxState[];
}

/** The controls of one name, and what a submission would send for them. */
export interface ControlState {
  /** Its `name`, or else its label. */
  name: string;
  values: string[];
  hidden?: true;
}

export interface BoxState {
  /** A digest of what tells it from the other boxes. */
  key: string;
  label: string;
  checked: boolean;
  /** What it shares with the like box of each record of a list. A box that is no record's is a column by itself. */
  column: string;
  /** Only for a box in one record of a list. One that has a numbered name `isField`: it is that record's data, and may select nothing. */
  record?: { ids: Ids; isField: boolean };
}
