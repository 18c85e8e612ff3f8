arguments:
  runtime:
    options: [2.1, 2.10, 3.0.RC1]
    default: 2.10
  reports:
    type: list
    options: [time, memory, io]
    default: [time, memory]

envs:
  PROF_JOBS:
    type: int
    min: 1
    max: 8
    default: 2
    help: Traces that are analysed at a time.
  PROF_QUIET:
    type: boolean
    default: false
