# The releases that Homebrew has, which are years newer than Debian's.
channels: [conda-forge, nodefaults]
dependencies:
  - qt6-main=6.12
  - cli11=2.7
  - fast_float=8
  - fmt=12
  - nlohmann_json=3.12
  - pugixml=1.15
  - simdjson=4
  - utfcpp=4
  - libarchive
  - isa-l
  - libsqlite
  - zlib
  - zstd
  # For its copies of Apple's C headers, of libc++ and of the list of libSystem's symbols.
  - zig=0.15
  - actionlint=1.7
