#!/bin/sh
# Publishes each line of a file as a document, then prints as many scored rows as there were lines, from the start of
# the topic. A line is a JSON row or plain text; every line must have some text, or it goes to assay.rejected instead.
# Usage: kcat.sh BOOTSTRAP FILE       For TLS or SASL, put librdkafka's settings in the file that KCAT_CONFIG names.
set -eu
bootstrap=$1
file=$2

kcat -P -b "$bootstrap" -t assay.documents -z zstd -l "$file"

# Without read_committed a reader also sees rows of transactions that were aborted and then done again.
kcat -C -b "$bootstrap" -t assay.scored -X isolation.level=read_committed -o beginning -q -c "$(grep -c . "$file")"
