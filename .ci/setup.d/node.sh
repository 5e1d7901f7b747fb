command -v npm >/dev/null || apt_install --no-install-recommends nodejs npm
# Biome and TypeScript, for `npm run check`.
npm ci --no-audit --no-fund --ignore-scripts
# The TypeScript example is generated, type-checked and run by a test.
npm ci --prefix examples/typescript --no-audit --no-fund --ignore-scripts
