# shellcheck shell=bash
# The flags are read from `corelane --help`.
complete -F _longopt corelane
