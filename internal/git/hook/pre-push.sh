#!/bin/sh
# Written by gh grippy. To remove it, run: gh grippy hook uninstall
# To skip it once, run: git push --no-verify

installed='@PROGRAM@'
# A hook that is shared holds no path: each clone has its own in git's settings.
[ -n "$installed" ] || installed=$(git config --local grippy.program)
kept="$(dirname "$0")/pre-push.before-grippy"

# Both hooks need what git sends. The dot keeps the final newline.
refs=$(cat && echo .)
refs=${refs%.}

run_kept() {
	# Many hooks choose their job by their own name, so a shell script gets to
	# keep it, unless it looks for its own file.
	shell=$(sed -nE '1s/^#! *(.*[/ ](sh|bash|dash)( .*)?)$/\1/p' "$kept" 2>/dev/null)
	if [ -n "$shell" ] && ! grep -Eq 'BASH_SOURCE|readlink|realpath' "$kept"; then
		kept=$kept $shell -c ". \"\$kept\"" "$0" "$@"
	else
		"$kept" "$@"
	fi
}

run_grippy() {
	if [ -x "$installed" ]; then
		"$installed" hook run -- "$@"
	elif command -v gh-grippy >/dev/null; then
		gh-grippy hook run -- "$@"
	elif gh grippy --version >/dev/null 2>&1; then
		gh grippy hook run -- "$@"
	else
		echo "gh grippy is not installed, so this push was not reviewed." >&2
	fi
}

if [ -x "$kept" ]; then
	printf %s "$refs" | run_kept "$@" || exit
fi
printf %s "$refs" | run_grippy "$@"
