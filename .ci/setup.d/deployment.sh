# The manifests are rendered by kustomize, alone or inside kubectl.
if ! command -v kustomize >/dev/null && ! command -v kubectl >/dev/null; then
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$PWD/.uv/kustomize" -c conda-forge kustomize
    export PATH="$PATH:$PWD/.uv/kustomize/bin"
  else
    apt_install kubernetes-client
  fi
fi
# Compose works out its own file for a test. Debian 12's is too old to read it.
if ! docker-compose version --short 2>/dev/null | grep -qv '^1\.'; then
  [ -x .uv/compose/bin/docker-compose ] ||
    micromamba create -y -q -p "$PWD/.uv/compose" --override-channels -c conda-forge docker-compose
  export PATH="$PWD/.uv/compose/bin:$PATH"
fi
