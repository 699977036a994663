#compdef corelane
# The flags are read from `corelane --help`.
_arguments '*:file:_files' --
