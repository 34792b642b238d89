# shellcheck shell=bash
# Finds the tools, gets the missing ones into a cache outside the checkout, and puts them on PATH.

CACHE=${LIKENESS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/likeness}
WASM=wasm32-unknown-unknown
CONDA_RUST=1.96.0
OLDEST_RUST=95

have() { command -v "$1" >/dev/null 2>&1; }

fail() {
  echo "run: $*" >&2
  exit 1
}

# from_conda FOLDER PROGRAM PACKAGE...: puts conda-forge's PROGRAM on PATH, or fails where there is no conda.
from_conda() {
  local prefix=$CACHE/$1 program=$2 conda
  shift 2
  if [ ! -x "$prefix/bin/$program" ]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    echo "run: installing $* into $prefix" >&2
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
  fi
  PATH=$prefix/bin:$PATH
}

# from_cargo CRATE VERSION PROGRAM [OPTION...]
from_cargo() {
  local root=$CACHE/$1-$2
  [ -x "$root/bin/$3" ] || cargo install --locked "$1" --version "$2" --bin "$3" --root "$root" "${@:4}"
  PATH=$root/bin:$PATH
}

need_rust() {
  if have rustc && [ "$(rustc --version | cut -d . -f 2)" -ge $OLDEST_RUST ]; then
    if [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ]; then return; fi
    if [ ! -x "$CACHE/rust/bin/rustc" ] && have rustup && rustup target add $WASM; then return; fi
  fi
  from_conda rust rustc rust=$CONDA_RUST rust-std-$WASM=$CONDA_RUST ||
    fail "needs Rust 1.$OLDEST_RUST or later with the $WASM target. Install rustup (https://rustup.rs) or micromamba."
}

need_node() {
  if have node && [ "$(node --print 'parseInt(process.versions.node)')" -ge 20 ]; then return; fi
  from_conda node node 'nodejs>=20' || fail "needs Node.js 20 or later."
}

need_build_tools() {
  need_rust
  need_node
  have trunk || from_conda trunk trunk trunk || from_cargo trunk 0.21.14 trunk
  have wasm-opt || from_conda binaryen wasm-opt binaryen || from_npm binaryen@121
  have wasm-split-cli || from_cargo wasm_split_cli_support 0.2.4 wasm-split-cli --features build-binary
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    from_cargo wasm-bindgen-cli "$version" wasm-bindgen
}

# from_npm PACKAGE
from_npm() {
  local prefix=$CACHE/$1
  [ -d "$prefix/node_modules/.bin" ] || npm install --prefix "$prefix" --no-audit --no-fund "$1"
  PATH=$prefix/node_modules/.bin:$PATH
}

need_packages() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
  PATH=$PWD/node_modules/.bin:$PATH
}

need_shellcheck() {
  have shellcheck || from_conda shellcheck shellcheck shellcheck || fail "needs ShellCheck."
}

# find_program VARIABLE NAME...: exports the path of the caller's VARIABLE, or else of the first NAME that there is.
find_program() {
  local variable=$1 name path
  shift
  for name in "${!variable:-}" "$@"; do
    if path=$(command -v "$name"); then
      export "$variable=$path"
      return
    fi
  done
  return 1
}

can_use_apt() { [ "$(id -u)" = 0 ] && have apt-get; }

# from_apt PACKAGE...
from_apt() {
  apt-get update --quiet || fail "could not update apt's lists."
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet "$@" || fail "could not install $*."
}

need_chromium() {
  find_program CHROMIUM chromium chromium-browser google-chrome \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" && return
  can_use_apt || fail "needs Chromium or Chrome on PATH, or its path in CHROMIUM."
  from_apt chromium
  find_program CHROMIUM chromium
}

# Whether apt can install PACKAGE here. Ubuntu, for one, has no firefox-esr.
apt_offers() {
  can_use_apt && apt-get update --quiet && apt-get install --simulate "$1" >/dev/null 2>&1
}

# Sets FIREFOX and GECKODRIVER where they can be had. Without them, Firefox's tests are skipped.
need_firefox() {
  if ! find_program FIREFOX firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox; then
    apt_offers firefox-esr || return 0
    from_apt firefox-esr
    find_program FIREFOX firefox-esr
  fi
  find_program GECKODRIVER geckodriver && return
  from_conda geckodriver geckodriver geckodriver || from_cargo geckodriver 0.37.1 geckodriver
  find_program GECKODRIVER geckodriver
}

# Sets WEBKIT_DRIVER where it can be had, with an X server. Without it, WebKit's tests are skipped.
need_webkit() {
  have Xvfb && find_program WEBKIT_DRIVER WebKitWebDriver && return
  apt_offers webkit2gtk-driver || return 0
  from_apt webkit2gtk-driver xvfb
  find_program WEBKIT_DRIVER WebKitWebDriver
}

# Puts a Python with the peers (scikit-learn, SciPy, pandas, rsatoolbox) on PATH.
need_peers() {
  local venv=$CACHE/python
  if ! cmp -s bench/requirements.txt "$venv/requirements.txt"; then
    python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
      from_conda cpython python3 python=3.12 || fail "needs Python 3.11 or later, with venv."
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --requirement bench/requirements.txt
    cp bench/requirements.txt "$venv/requirements.txt"
  fi
  PATH=$venv/bin:$PATH
}
