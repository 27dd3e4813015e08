# The search finds a fault in each wrong program that is meant for it, and none in a right one.
for file in "$SHARED"/cases/{miss,bad,alarm,ok}-*.ll; do
  case $(basename "$file") in
    miss-* | bad-*) expected=fault ;;
    *) expected=finished ;;
  esac
  story=$("$STATEPOINT" run --search --json "$file") || true
  if [[ $story != *"\"outcome\":{\"kind\":\"$expected\""* ]]; then
    echo "$file: the run should end as '$expected', but gave: $story"
    exit 1
  fi
done
