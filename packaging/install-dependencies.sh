#!/usr/bin/env bash
# Installs what is missing, with apt or Homebrew, after saying what that is.
# With no argument, that is what the two programs need.
# Usage: install-dependencies.sh [test] [lint] [bench] [sanitize] [arm64] [newest] [package] [browser]
set -euo pipefail

apt_packages=(
    g++ cmake ninja-build pkg-config procps
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev fonts-inter fonts-dejavu-core
    libarchive-dev libcli11-dev libfmt-dev libpugixml-dev libsqlite3-dev
    libzstd-dev nlohmann-json3-dev zlib1g-dev
    libisal-dev libfast-float-dev libsimdjson-dev libutfcpp-dev llvm-dev
)
brew_packages=(
    cmake ninja pkgconf qtbase qtsvg libarchive isa-l cli11 fmt pugixml sqlite zstd
    nlohmann-json llvm
    fast_float simdjson utf8cpp
)
locale_to_generate=

# It records on Linux. Ubuntu has it only in a package for each kernel, which is left to the user.
if grep -qs '^ID=debian' /etc/os-release; then
    apt_packages+=(linux-perf)
fi

for extra in "$@"; do
    case $extra in
    test)
        # The tests and the benchmark make their own Mach-O files, dSYMs and recordings.
        apt_packages+=(llvm clang lld)
brew_packages+=(lld)
        # They run with a decimal comma.
        apt_packages+=(locales)
        locale_to_generate=de_DE
        ;;
    lint)
        apt_packages+=(clang-format clang-tidy-22 shellcheck jq git node-typescript)
        # A Node.js from elsewhere brings its own npm, and conflicts with Debian's.
        command -v npm >/dev/null || apt_packages+=(npm)
        brew_packages+=(clang-format shellcheck jq node typescript)
        ;;
    bench)
        apt_packages+=(expat python3 zstd)
        brew_packages+=(expat)
        ;;
    browser)
        apt_packages+=(chromium)
        command -v npm >/dev/null || apt_packages+=(npm)
        brew_packages+=(node)
        ;;
    sanitize) apt_packages+=(clang-22 libclang-rt-22-dev) ;;
    arm64) apt_packages+=(g++-aarch64-linux-gnu qemu-user) ;;
    newest) apt_packages+=(clang-22 llvm-22-dev lld-22 jq) ;;
    package) apt_packages+=(dpkg-dev file desktop-file-utils appstream shared-mime-info) ;;
    *)
        echo "usage: $0 [test] [lint] [bench] [sanitize] [arm64] [newest] [package] [browser]" >&2
        exit 2
        ;;
    esac
done

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "Run this as root, then try again: $*" >&2
        exit 1
    fi
}

install_with_apt() {
    local missing=() package
    for package in "${apt_packages[@]}"; do
        if [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "Install these as root, then try again: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    local apt=(as_root env DEBIAN_FRONTEND=noninteractive apt-get)
    echo "Installing with apt: ${missing[*]}"
    "${apt[@]}" update -qq
    "${apt[@]}" install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# A Mac comes with its locales.
generate_locale() {
    if [[ -n $locale_to_generate && $(locale -a) != *"$locale_to_generate.utf8"* ]]; then
        echo "Generating the locale $locale_to_generate.UTF-8"
        as_root localedef -i "$locale_to_generate" -f UTF-8 "$locale_to_generate.UTF-8"
    fi
}

install_with_brew() {
    local missing=() package
    for package in "${brew_packages[@]}"; do
        brew list --formula "$package" >/dev/null 2>&1 || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        echo "Installing with Homebrew: ${missing[*]}"
        brew install "${missing[@]}"
    fi
}

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_with_apt
    generate_locale
elif command -v brew >/dev/null; then
    install_with_brew
else
    echo "Neither apt nor Homebrew is here. The build needs the equivalents of: ${apt_packages[*]}"
fi >&2
