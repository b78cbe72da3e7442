packages:
  - packages/*
  - apps/*
  - benchmarks
  - examples/*

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

ignoredBuiltDependencies:
  # Swagger UI's install-time analytics.
  - "@scarf/scarf"
  # BullMQ works without this addon.
  - msgpackr-extract

overrides:
  # 13 crashes below Node 22.14, and pnpm picks it whatever the engine.
  better-sqlite3: 12.11.1
  knip>strip-json-comments: 5.0.3
