# Puts on PATH the programs that some tests drive: Chromium, actionlint, cosign, gh and jq.
# Where there is no package manager to get one from, its tests report as skipped.
has() { command -v "$1" >/dev/null; }

if ! has chromium && ! has google-chrome && has apt-get && [ "$(id -u)" = 0 ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
fi

if ! (has actionlint && has cosign && has gh && has jq) && has micromamba; then
  tools="${XDG_CACHE_HOME:-$HOME/.cache}/aegis-ci-tools"
  [ -x "$tools/bin/gh" ] || micromamba create -y -q -p "$tools" -c conda-forge actionlint cosign gh jq
  export PATH="$PATH:$tools/bin"
fi

# The Action's tests run on the Node that action.yml names.
if has micromamba; then
  runtime="${XDG_CACHE_HOME:-$HOME/.cache}/aegis-ci-node24"
  [ -x "$runtime/bin/node" ] || micromamba create -y -q -p "$runtime" -c conda-forge nodejs=24
  export ACTION_NODE="$runtime/bin/node"
fi
