// The launcher alone, so that a browser can be started before the driver has loaded.
export { launch } from './launch.js';
