"""Each language's file of words and prompts: writing its skeleton, and checking it."""

from pathlib import Path

from lanarcade.decks.lists import LONGEST, Deck, built_in
from lanarcade.decks.translations import CARDS, NOTE, key_of_category, read_translation

# So many must mean the same as the English, so that a table of several languages has enough.
LEAST_CARDS: dict[Deck, int] = {"words": 360, "prompts": 280}
_HOW_TO = """Forgery's words and Con Artist's prompts. Translate after each = sign, and leave the English alone.
  cat = gato          It means the same, so people can play it together in both languages.
  scone = * churro    Another idea takes its place, at tables where everyone plays in this language.
  scone = -           It is left out.
No two may be the same. A line that begins with # is the category of the words below it."""
_ABOUT: dict[Deck, str] = {
    "words": "Things to draw. Give the everyday word, with no article, in at most {} characters.",
    "prompts": "Each player answers one about themselves, so it must suit anyone. At most {} characters.",
}


def _keys(deck: Deck) -> list[str]:
    keys = (key for one in built_in(deck) for key in (one.category and key_of_category(one.category), one.text))
    return list(dict.fromkeys(filter(None, keys)))


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig") if path.exists() else ""


def update(folder: Path) -> None:
    """A line that cannot be placed is kept at the end, where `check` reports it."""
    old = _text_of(path := folder / CARDS)
    written = read_translation(old).written
    lines = [f"{NOTE} {line}" for line in _HOW_TO.splitlines()]
    for deck, longest in LONGEST.items():
        lines += ["", f"{NOTE} {_ABOUT[deck].format(longest)}"]
        lines += [f"{key} = {written.get(key, '')}".rstrip() for key in _keys(deck)]
    entries = (line for line in old.splitlines() if line.strip() and not line.strip().startswith(NOTE))
    lines += [line for line in entries if not _is_placed(line, written)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def _is_placed(line: str, written: dict[str, str]) -> bool:
    own = read_translation(line).written
    return bool(own) and own.items() <= written.items()


def faults(folder: Path) -> list[str]:
    found = read_translation(_text_of(folder / CARDS))
    wrong = list(found.faults)
    for deck, least in LEAST_CARDS.items():
        for key in _keys(deck):
            if key not in found.written:
                wrong.append(f"Run `update`: it lacks {key!r}.")
            elif not found.written[key].strip("* ") or (key[0] == "#" and key not in found.same):
                wrong.append(f"{key!r} has no translation.")
        if (count := sum(card.text in found.same for card in built_in(deck))) < least:
            wrong.append(f"Only {count} of the {deck} mean the same as the English, and {least} must.")
    return [f"{CARDS}: {fault}" for fault in wrong]
