# The manifests are rendered by kustomize, alone or inside kubectl.
if ! command -v kustomize >/dev/null && ! command -v kubectl >/dev/null; then
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$PWD/.uv/kustomize" -c conda-forge kustomize
    export PATH="$PATH:$PWD/.uv/kustomize/bin"
  else
    apt_install kubernetes-client
  fi
fi
