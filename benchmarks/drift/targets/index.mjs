import adminlte from './adminlte.mjs';
import { targetsOf } from './rows.mjs';
import swagger from './swagger.mjs';
import todomvc from './todomvc.mjs';
import verdaccio from './verdaccio.mjs';

export const TARGETS = Object.entries({ swagger, adminlte, verdaccio, todomvc }).flatMap(([app, scenes]) =>
  targetsOf(app, scenes),
);
