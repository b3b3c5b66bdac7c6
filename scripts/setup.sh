# shellcheck shell=bash
# Functions shared by scripts/run, scripts/test and .ci/run. They print to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# So that builds in other folders, such as a test's, find the same objects in the cache.
export CCACHE_BASEDIR=$root
# Without this, ccache skips whatever uses a precompiled header.
export CCACHE_SLOPPINESS=pch_defines,time_macros

# install_packages DEBIAN-PACKAGE...
install_packages() {
  # On another system, CMake reports what is missing.
  command -v dpkg-query >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true)
  for package; do
    [[ " $installed" == *" installed:$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" \
    >&2 </dev/null
}

# install_conda_packages FOLDER CONDA-FORGE-PACKAGE...: into a folder of the checkout, such as build-conda/NAME.
install_conda_packages() {
  local prefix=$root/$1 packages=${*:2}
  [[ $(cat "$prefix/.packages" 2>/dev/null) != "$packages" ]] || return 0
  command -v micromamba >/dev/null || { echo "micromamba is required to install $packages" >&2 && return 1; }
  echo "Installing $packages from conda-forge" >&2
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2 </dev/null
  echo "$packages" >"$prefix/.packages"
}

install_build_packages() {
  install_packages g++ cmake ninja-build ccache libfmt-dev libfast-float-dev rapidjson-dev libtomlplusplus-dev libflatbuffers-dev
}

install_test_packages() {
  install_build_packages
  install_packages python3 libgtest-dev libbenchmark-dev git make pkgconf dpkg-dev file groff-base zsh graphviz
}

# configure FOLDER CMAKE-ARGUMENT...
configure() {
  cmake -S "$root" -B "$root/$1" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache --log-level=WARNING "${@:2}" >&2
}

# build FOLDER [TARGET...]: silent if nothing is stale.
build() {
  flock "$root/$1" ninja -C "$root/$1" --quiet "${@:2}" </dev/null | { grep -v '^ninja: \(no work\|Entering\)' || true; } >&2
}

# build_npm_package: compiles irvet to WebAssembly, and fills bindings/wasm/dist. Afterwards, `node` is conda-forge's.
build_npm_package() {
  install_build_packages
  install_conda_packages build-conda/emscripten emscripten=4.0.9
  local in_environment=(micromamba run --prefix "$root/build-conda/emscripten")
  (cd "$root" && "${in_environment[@]}" emcmake cmake --preset web -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    --log-level=WARNING "$@") >&2
  "${in_environment[@]}" ninja -C "$root/build-web" --quiet >&2 </dev/null
  install_npm_packages
  npx --prefix "$root" tsc --project "$root/bindings/wasm" >&2
  cp "$root/build-web/bindings/wasm/irvet.wasm" "$root/bindings/wasm/dist/"
}

install_npm_packages() {
  install_conda_packages build-conda/node 'nodejs>=22'
  PATH=$root/build-conda/node/bin:$PATH
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
    npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund --loglevel=error >&2 </dev/null
}
