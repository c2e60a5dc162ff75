"""Reading all that a client in the made-up language was sent, for any English that it would show."""

import json
from functools import cache

from lanarcade.decks import lists
from lanarcade.games.built_in import GAMES
from lanarcade.quiz.packs import built_in

from .made_up import english_in

# Fields that no client shows as they are. Any other is taken to be shown, so a new one is checked from the start.
CODES = {
    *("type", "code", "player", "secret", "owner", "avatar", "mark", "server", "identity", "event", "key", "id"),
    *("game", "games", "playlist", "picked", "cabinet", "offered", "practice_bots", "party_keys", "pick_unit", "unit"),
    *("defaults", "options", "kind", "mood", "phase", "step", "moment", "strategy", "before", "after", "sprite"),
    *("inks", "strokes", "drawn", "picture", "data", "packs", "emote"),
}


@cache
def _content():
    """The made-up language has no questions or cards of its own, so it is dealt the English ones."""
    questions = [one for pack in built_in().values() for one in pack]
    texts = {text for one in questions for text in (one.text, one.explanation, *one.choices)}
    texts |= {
        text for deck in ("words", "prompts") for card in lists.built_in(deck) for text in (card.text, card.category)
    }
    return {str(text) for text in texts if text}


def _shown(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            in_catalogue = path[0] in ("catalogue", "lessons")
            if key not in (CODES - {"games"} | {"name"} if in_catalogue else CODES):
                yield from _shown(inner, (*path, key))
    elif isinstance(value, list):
        if path[-1] == "stops" and not isinstance(value[0], list):
            value = value[1:]  # An option's value comes before its reading.
        for inner in value:
            yield from _shown(inner, path)
    elif isinstance(value, str) and value not in GAMES and (" " in value or path[1] not in ("view", "events")):
        yield path, value  # A single word in a view or an event is a code.


def english_sent_to(client, typed=()):
    """Each text that has English in it, with the field in which it came."""
    bots = [kind.title for game in GAMES.values() for kind in game.bots]  # These are their names.
    found = {}
    for line in client.raw.splitlines():
        message = json.loads(line)
        for path, text in _shown(message, (message["type"],)):
            if text not in found:
                found[text] = _has_english(text, [*typed, *bots]) and ".".join(path)
    return {text: field for text, field in found.items() if field}


def _has_english(text, names):
    if not english_in(text):
        return False
    folded = text.casefold()
    return bool(english_in(text, [one for one in (*names, *_content()) if one.casefold() in folded]))
