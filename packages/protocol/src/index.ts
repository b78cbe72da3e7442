export type {
  Actionability,
  Actionable,
  ActionIntent,
  Blocked,
  DescribeHints,
  Description,
  FieldFacts,
  FileBytes,
  FindOptions,
  FindRequest,
  Found,
  GestureEnd,
  GestureResult,
  Handle,
  Miss,
  Named,
  PageActivity,
  Phrase,
  Point,
  Press,
  Scrolled,
  SelectorMatch,
  SetValueResult,
  Within,
} from './messages/messages.js';
export type {
  DefaultAction,
  ElementContext,
  ElementIdentity,
  Fingerprint,
  InspectedElement,
  ObserveIntent,
  ScoredElement,
  ScoredFrame,
  VerifiedElement,
} from './messages/observe.js';
export type {
  ExpectedLine,
  FinalPageState,
  Gesture,
  Overlay,
  RecorderEvent,
  RecorderMessage,
} from './messages/recorder.js';
export { ACTION_SPECS, ACTIONS, type Action, entersData, setsField } from './target/actions.js';
export { familyOf, isFieldRole, kinOf } from './target/families.js';
export { type HealReason, healInWords } from './target/heal-reason.js';
export {
  countsElements,
  partOf,
  type SelectorPart,
  type Selectors,
  selectorsInWords,
  unplaced,
  wordsIn,
} from './target/imported-selectors.js';
export { likeness, routeOf, sameQuery, shapeOf } from './target/screen.js';
export {
  dependsOnList,
  type Heal,
  isRecordKind,
  type Look,
  type Owner,
  type OwnerKey,
  type OwnerKind,
  type Position,
  type Screen,
  type Step,
  type Target,
  TEST_ID_ATTRIBUTES,
  type Twin,
  type TwinTrait,
  textsOf,
} from './target/target.js';
export { bareValue, holdsTyped } from './target/typed.js';
export { nounFor, ordinalInWords, ownerInWords, stepInWords, targetInWords } from './target/wording.js';
export {
  NETWORK_WORK,
  type NetworkWork,
  type PendingWork,
  POLL_INTERVALS,
  type PolicyName,
  THRESHOLDS,
  TIMEOUTS,
  type TimerWork,
  WAIT_POLICIES,
  type WaitPolicies,
} from './timings.js';
