export { type Narrowed, narrowToOwner } from './clauses.js';
export { isFootersOwn } from './context.js';
export { containerIn, type Evidence, isVetoed, type Match, needsHeal } from './evidence.js';
export type { Candidate, ContainerFacts, Rivals, TextStyle } from './facts.js';
export { healedMatches, healReasons, peerMark } from './heals.js';
export { exactMatches, judge, judgePlace, preferredMatches, weakerMatches } from './judge.js';
export { shapeOfText } from './keys.js';
export { mentionedOwners, mentionedParts } from './mentions.js';
export { hasName, iconSynonymsOf, judgeName } from './names.js';
export { hasHeader, isWithinReach, judgeBindings, judgeOwner } from './owners.js';
export {
  ENTERED,
  type OwnerQuery,
  ownerQueryOf,
  type Query,
  queriesOf,
  RANKS_PER_GROUP,
  roleGroupsOf,
} from './query.js';
