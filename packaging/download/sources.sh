# shellcheck shell=bash
# Fetches the pinned source packages from this machine's Debian mirror, into $sources/NAME-PIN/.
# shellcheck disable=SC2154 # scripts/package sets the folders

source_suite=trixie

pins() { grep -v '^#' "$recipes/sources.txt"; }

# apt gets lists of its own, so that the system's stay as they are, and no root is needed.
source_apt() {
  "$1" -o Dir::Etc::SourceList="$sources/apt/list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$sources/apt/lists" \
    -o Dir::Cache="$sources/apt" -o Dir::State::Status=/dev/null -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

update_source_lists() {
  local mirror
  # shellcheck disable=SC2016 # apt expands it
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || fail "apt knows no Debian mirror; run: sudo apt-get update"
  mkdir -p "$sources/apt/lists/partial"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $source_suite main" >"$sources/apt/list"
  source_apt apt-get update -qq
}

# fetch_source NAME PIN
fetch_source() {
  local offered version folder=$sources/$1-$2
  offered=$(source_apt apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -rV)
  for version in $offered ""; do
    [[ ${version#*:} != "$2"[-+.~]* ]] || break
  done
  [[ -n $version ]] || fail "Debian's $source_suite has $1 ${offered//$'\n'/, }, and no longer $2; change packaging/download/sources.txt"
  rm -rf "$folder"
  mkdir "$folder"
  (cd "$folder" && source_apt apt-get source -qq --only-source --download-only "$1=$version" >/dev/null)
  echo "$version" >"$folder/version"
}

fetch_sources() {
  local name pin updated=
  while read -r name pin; do
    [[ ! -f $sources/$name-$pin/version ]] || continue
    [[ -n $updated ]] || update_source_lists
    updated=yes
    fetch_source "$name" "$pin"
  done < <(pins)
}
