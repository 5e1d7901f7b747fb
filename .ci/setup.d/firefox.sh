# The page's main flows are also tested in Debian's Firefox. Debian has no geckodriver.
command -v firefox-esr >/dev/null || apt_install --no-install-recommends firefox-esr fonts-dejavu-core
if ! command -v geckodriver >/dev/null; then
  [ -x .uv/geckodriver/bin/geckodriver ] ||
    micromamba create -y -q -p "$PWD/.uv/geckodriver" --override-channels -c conda-forge geckodriver
  export PATH="$PATH:$PWD/.uv/geckodriver/bin"
fi
