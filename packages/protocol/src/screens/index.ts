export * from './content.js';
export * from './step-screen.js';
