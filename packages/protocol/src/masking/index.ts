export { MASK, Masker, maskUrlPasswords } from './masker.js';
