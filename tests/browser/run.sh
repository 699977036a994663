#!/usr/bin/env bash
# Opens the exports and the report in Chromium. It needs a finished build.
set -euo pipefail
cd "$(dirname "$0")"

../../packaging/install-dependencies.sh browser
npm install --silent --ignore-scripts
npm run --silent lint
npm test
