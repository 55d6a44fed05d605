# shellcheck shell=sh
# Set-up shared by the scripts here.

top=$(realpath "$(dirname "$0")/..")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/seamfield
root=$cache/trixie # its name starts with that of Debian's suite
build_packages="gimp libgimp-3.0-dev gcc g++ make autoconf automake gettext pkgconf fonts-dejavu-core
  liblcms2-dev libonnxruntime-dev libcurl4-openssl-dev cmark-gfm libjson-glib-dev librsvg2-dev
  libgif-dev libheif-dev libjpeg-dev libjxl-dev libpng-dev libtiff-dev libwebp-dev
  libfontconfig-dev libfreetype-dev libharfbuzz-dev"
# shellcheck disable=SC2034 # for the scripts that run those tests
gimp_test_packages="python3-pytest python3-numpy python3-scipy python3-pil python3-gi
  python3-pyatspi at-spi2-core dbus xvfb xauth xdotool imagemagick locales gegl parallel
  libheif-examples libheif-plugin-aomenc libheif-plugin-x265 libimage-exiftool-perl libjxl-tools
  libvips-tools mount python3-fonttools libharfbuzz-bin
  libegl1 libegl-mesa0 libgles2"

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Usage: install_missing PACKAGE...
install_missing() {
  missing=
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q ' installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0

  echo "Installing${SEAMFIELD_ROOT:+ in $SEAMFIELD_ROOT}:$missing"
  # A root of Debian unstable keeps the lists that it was made with, so its packages are of one day.
  case ${SEAMFIELD_ROOT-} in */sid | */sid-gimp) ;; *) as_root apt-get update -qq ;; esac
  # shellcheck disable=SC2086 # a list of words
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing \
    >/dev/null
}

has_gimp3_package() {
  apt-cache show libgimp-3.0-dev >/dev/null 2>&1 ||
    { [ ! -d "$root" ] && as_root apt-get update -qq && apt-cache show libgimp-3.0-dev >/dev/null 2>&1; }
}

# Usage: make_root PACKAGE...   Makes $root unless it is there, and installs the packages in it.
make_root() {
  install_missing debootstrap bubblewrap
  if [ ! -d "$root" ]; then
    suite=$(basename "$root" | cut -d- -f1)
    echo "Making a private Debian $suite with GIMP 3 in $root (up to 2 GB)."
    mkdir -p "$(dirname "$root")"
    as_root rm -rf "$root.partial"
    as_root debootstrap --variant=minbase "$suite" "$root.partial" >/dev/null
    as_root mv "$root.partial" "$root"
  fi

  as_root touch "$root/etc/hosts"
  # shellcheck disable=SC2016 # expanded by the inner shell
  in_root as_root sh -ec '. scripts/common.sh; install_missing "$@"' scripts/common.sh "$@"
}

# Prints a line for each row of the table of models: its file, its SHA-256 and its path on the hub.
list_models() {
  awk -F '"' '$1 ~ /^ *\.[a-z_0-9]* = $/ { gsub(/[ .=]/, "", $1); row[$1] = $2 }
    $1 == "sha256" { print row["file"], $2, row["repository"] "/resolve/" row["revision"] "/" row["hub_file"] }' \
    "$top/kernels/inference/models.c"
}

# Usage: has_checksum FILE SHA256
has_checksum() {
  [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$2  -" ]
}

# Usage: fetch_model "WHAT HAPPENS WITHOUT ONE"   Fetches every model that is not there yet, and sets
# SEAMFIELD_MODEL_DIR, unless the user has. Call it before prepare, since the private root does not
# trust the host's certificates.
fetch_model() {
  [ -z "${SEAMFIELD_ROOT-}" ] || return 0

  SEAMFIELD_MODEL_DIR=$(realpath -m "${SEAMFIELD_MODEL_DIR:-$cache/model}")
  export SEAMFIELD_MODEL_DIR
  command -v curl >/dev/null || ! command -v apt-get >/dev/null || install_missing curl ca-certificates
  list_models | while read -r name checksum path; do
    file=$SEAMFIELD_MODEL_DIR/$name
    address=${HF_ENDPOINT:-https://huggingface.co}/$path
    ! has_checksum "$file" "$checksum" || continue

    echo "Downloading $address to $SEAMFIELD_MODEL_DIR"
    if curl -fsSL --create-dirs --retry 5 --connect-timeout 20 --speed-time 300 -o "$file.$$" "$address" &&
      has_checksum "$file.$$" "$checksum"; then
      mv "$file.$$" "$file"
    else
      rm -f "$file.$$"
      echo "The model could not be fetched from $address, so $1."
    fi
  done
}

# Usage: fetch_runtime   Unpacks ONNX Runtime's makers' own build, and sets $runtime to its folder.
# Call it before prepare, as fetch_model.
fetch_runtime() {
  # shellcheck disable=SC2034 # for the caller
  runtime=$top/build/wheel/onnxruntime
  [ -z "${SEAMFIELD_ROOT-}" ] || return 0

  python3 -m pip --version >/dev/null 2>&1 || install_missing python3-pip ca-certificates
  rm -rf "$top/build/wheel"
  python3 -m pip download --quiet --no-deps --python-version 3.13 --dest "$top/build/wheel" \
    --platform "manylinux_2_28_$(uname -m)" --requirement "$top/packaging/onnxruntime.txt"
  python3 -m zipfile --extract "$top"/build/wheel/*.whl "$top/build/wheel"
}

# Usage: fetch_toolkit   Installs the CUDA that releases are built with, and sets $toolkit to its
# folder. It fails without micromamba. Call it before prepare, as fetch_model.
fetch_toolkit() {
  # Debian 13's driver, 550, loads no kernels from CUDA 13, and no PTX that is newer than this.
  version=12.4
  toolkit=$top/build/cuda-$version
  [ ! -f "$toolkit/complete" ] || return 0

  [ -z "${SEAMFIELD_ROOT-}" ] && command -v micromamba >/dev/null &&
    echo "Installing CUDA $version from conda-forge in $toolkit (1.1 GB)." &&
    micromamba create --quiet --yes --prefix "$toolkit" --override-channels --channel conda-forge \
      "cuda-nvcc=$version" && touch "$toolkit/complete"
}

# Usage: in_root RUNNER COMMAND...   RUNNER is as_root or env.
# The root sees the checkout, the model, the folder $SHARE if that is set, and the host's CUDA toolkit.
in_root() {
  runner=$1
  shift
  cuda=$(PATH=$PATH:/usr/local/cuda/bin:/opt/cuda/bin "$top/scripts/cuda-home" nvcc) &&
    [ -f "$cuda/include/cuda.h" ] && [ "$cuda" != /usr ] ||
    cuda=/nonexistent # none, or one that is spread among the host's own libraries

  # Mount points cannot be made in the root itself by an ordinary user, so its folders are bound
  # one by one.
  set -- --dev /dev --proc /proc --ro-bind /sys /sys --perms 1777 --tmpfs /tmp --tmpfs /run \
    --ro-bind-try /etc/resolv.conf /etc/resolv.conf --ro-bind /etc/hosts /etc/hosts \
    --ro-bind-try "$cuda" /opt/cuda --ro-bind "${SHARE:-$top}" "${SHARE:-$top}" \
    --ro-bind-try "${SEAMFIELD_MODEL_DIR:-$top}" "${SEAMFIELD_MODEL_DIR:-$top}" \
    --bind "$top" "$top" --chdir "$top" --unshare-pid --die-with-parent \
    --setenv PATH /usr/sbin:/usr/bin --setenv HOME /tmp --setenv LANG C.UTF-8 \
    --setenv SEAMFIELD_ROOT "$root" "$@"
  for folder in usr etc var; do set -- --bind "$root/$folder" "/$folder" "$@"; done
  for folder in bin sbin lib lib64; do set -- --symlink "usr/$folder" "/$folder" "$@"; done
  "$runner" bwrap "$@"
}

# Usage: prepare "PACKAGES" ARGUMENT...
# Returns once GIMP 3 and the packages are at hand. If that takes the private root, the calling
# script is run again inside it with the arguments, and does not go on outside. A script that
# has named another $root always works there.
prepare() {
  packages="$build_packages $1"
  shift
  [ -z "${SEAMFIELD_ROOT-}" ] || return 0

  if ! command -v apt-get >/dev/null; then
    echo "Assuming that this system has its equivalents of: $packages"
  elif [ "$root" = "$cache/trixie" ] && has_gimp3_package; then
    # shellcheck disable=SC2086 # a list of words
    install_missing $packages
  else
    # shellcheck disable=SC2086 # a list of words
    make_root $packages
    in_root env "$top/scripts/$(basename "$0")" "$@"
    exit
  fi
}

# Makes configure, unless this system's Automake has. The private roots have different versions,
# and the rules that one writes do not run under another.
bootstrap() {
  series=$(automake --version | sed -n '1s/.* \([0-9]*\.[0-9]*\).*/\1/p')
  grep -qs "^am__api_version='$series'" "$top/configure" || autoreconf -fi "$top"
}

# Usage: build NAME CONFIGURE_OPTION...   Builds in build/NAME, and sets $build to that folder.
build() {
  build=$top/build/$1
  shift
  mkdir -p "$build"
  bootstrap
  [ -f "$build/Makefile" ] || (cd "$build" && "$top/configure" --quiet "$@")
  make -s -C "$build" -j"$(nproc)" V=0 >/dev/null
}

# Usage: build_kernels   Compiles them with $toolkit for every card, and sets $kernels to the folder
# that has them and cuda.h. That nvcc refuses Debian's GCC as too new, so it brings its own.
build_kernels() {
  kernels=$top/build/kernels
  mkdir -p "$kernels"
  bootstrap
  (cd "$kernels" && cp -p "$toolkit"/targets/*/include/cuda.h . &&
    { [ -f Makefile ] || "$top/configure" --quiet --without-gimp NVCC="$toolkit/bin/nvcc" \
      NVCCFLAGS="-arch=all-major -ccbin $toolkit/bin/$(uname -m)-conda-linux-gnu-g++"; } &&
    make -s -j"$(nproc)" V=0 fatbins) >/dev/null
}

# Usage: run_tests MAKE_ARGUMENT...   Runs make check in $build, and prints what has failed.
run_tests() {
  find "$build" -name '*.trs' -delete
  make -s -C "$build" -j"$(nproc)" check VERBOSE=1 "$@" >"$build/check.log" 2>&1 ||
    { grep -Ev '^(PASS|SKIP|ok) ?|^\.?$|-DEBUG: |no mnemonic|G[dt]k-CRITICAL' "$build/check.log"; return 1; }
}

# Usage: count 'RESULT|RESULT'   Prints how many of those tests have ended so.
count() {
  find "$build" -name '*.trs' -exec cat {} + | grep -cE "^:test-result: ($1)" || true
}
