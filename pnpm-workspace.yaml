packages:
  - packages/*
  - test

# npm reads the root manifest when it installs from a git URL, and knows no workspace ranges. So the examples and
# benchmarks reach the SDK through this link.
publicHoistPattern:
  - "@navlog/*"

# Every native part ships prebuilt inside its package, so no install script needs to run.
allowBuilds:
  better-sqlite3: false
  esbuild: false
  protobufjs: false

# No dependency installs instructions for coding tools into the project.
skills:
  dirs: []
