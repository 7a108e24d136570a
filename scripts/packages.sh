# shellcheck shell=bash
# The Debian 12 packages that ./run needs, in groups, and how it gets them.

# Prints the packages of the named groups, one a line.
packages_of() {
  local group
  for group in "$@"; do
    case $group in
      build)
        printf '%s\n' g++ cmake ninja-build ccache pkgconf libhwy-dev
        # Draco's CMake package refuses to load without its programs.
        printf '%s\n' libtinygltf-dev libmeshoptimizer-dev libdraco-dev draco nlohmann-json3-dev libstb-dev libwebp-dev
        printf '%s\n' libcli11-dev libfmt-dev libglfw3-dev libepoxy-dev libegl-dev liblua5.4-dev
        printf '%s\n' libimgui-dev libfontconfig-dev libfreetype-dev
        ;;
      # Mesa's EGL and software driver, which draw with no display and no graphics card.
      graphics) printf '%s\n' libegl1 libegl-mesa0 libgl1-mesa-dri libgl1 libopengl0 ;;
      python) printf '%s\n' python3 ;;
      bench) printf '%s\n' libglm-dev ;;
      tests)
        printf '%s\n' python3 python3-jsonschema libgtest-dev libgmock-dev librapidcheck-dev lua5.4
        printf '%s\n' libglm-dev libccd-dev libqhull-dev libbullet-dev
        # For the viewer: a display with a mouse, keys and drops, --record, and fonts with accents and Chinese.
        printf '%s\n' xvfb xdotool python3-xlib libglx-mesa0 ffmpeg fonts-dejavu-core fonts-wqy-microhei
        # For a decimal comma, for the packages, and libFuzzer.
        printf '%s\n' locales git dpkg-dev file libclang-rt-14-dev
        ;;
      clang) printf '%s\n' clang libclang-rt-14-dev ;;
      cross) printf '%s\n' g++-aarch64-linux-gnu libhwy-dev:arm64 qemu-user g++-mingw-w64-x86-64-posix ;;
      reference) printf '%s\n' doxygen ;;
      lint) printf '%s\n' clang-format clang-tidy-22 shellcheck flake8 mypy lua-check ;;
    esac
  done
}

is_debian_12() {
  [[ -r /etc/os-release ]] && grep -qx 'ID=debian' /etc/os-release && grep -qx 'VERSION_ID="12"' /etc/os-release
}

missing_packages() {
  local installed
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Package}:${Architecture}\n' |
    sed -n 's/^installed //p' | tr ' ' '\n')
  packages_of "$@" | sort -u | grep -vxF "$installed" || true
}

has_packages() {
  is_debian_12 && [[ -z $(missing_packages "$@") ]]
}

require_packages() {
  if [[ ${SINEW_SKIP_PACKAGES:-0} != 0 ]]; then return; fi
  if ! is_debian_12; then
    {
      echo "This is not Debian 12, so nothing was installed. The command needs the equivalents of these packages:"
      packages_of "$@" | sed 's/^/  /'
      echo "Once you have them, run it again with SINEW_SKIP_PACKAGES=1."
    } >&2
    exit 1
  fi

  local missing as_root=()
  # No process substitution, which a chroot with no /proc lacks.
  read -ra missing <<<"$(missing_packages "$@" | tr '\n' ' ')"
  if ((${#missing[@]} == 0)); then return; fi
  echo "Missing packages: ${missing[*]}" >&2
  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get update && apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  if [[ ${missing[*]} == *:arm64* ]]; then "${as_root[@]}" dpkg --add-architecture arm64; fi
  # One unreachable source fails the update, though Debian's own may have all that is needed.
  "${as_root[@]}" apt-get update >&2 || echo "apt-get update failed; trying with the lists that there are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}
