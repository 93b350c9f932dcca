#!/bin/sh
# Makes the office files in this folder from ferry.fodt, which sets the article
# in two columns with running heads, divided words, a link and a tracked change.
# Needs LibreOffice and poppler.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
office() { soffice "-env:UserInstallation=file://$work/profile" --headless --convert-to "$@" >/dev/null; }

office docx ferry.fodt
# A PDF would show the deleted word, struck through.
sed '/text:id="old"/d; s/<text:change text:change-id="old"\/>//' ferry.fodt >"$work/ferry.fodt"
office pdf "$work/ferry.fodt"

# This one has figures that formatting changes, a footnote and numbered lines.
office docx figures.fodt
sed '/text:style-name="Struck"/d' figures.fodt >"$work/figures.fodt"
office pdf "$work/figures.fodt"

echo Locked >"$work/encrypted.txt"
office 'pdf:writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"tide"}}' "$work/encrypted.txt"

pdftoppm -r 30 -mono -png -singlefile ferry.pdf "$work/scanned"
ns=urn:oasis:names:tc:opendocument:xmlns
cat >"$work/scanned.fodt" <<END
<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="$ns:office:1.0" xmlns:text="$ns:text:1.0" xmlns:draw="$ns:drawing:1.0"
 xmlns:svg="$ns:svg-compatible:1.0" office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:body><office:text><text:p><draw:frame text:anchor-type="as-char" svg:width="140mm" svg:height="110mm"><draw:image>
<office:binary-data>$(base64 "$work/scanned.png")</office:binary-data>
</draw:image></draw:frame></text:p></office:text></office:body></office:document>
END
office pdf "$work/scanned.fodt"
