"""Who stands for each student on the podium of an anonymous lesson."""

from random import Random

from ..protocol.person import AVATARS, COLOURS, Person
from .event import AnyEvent

# None is in the nicknames that clients suggest, so an alias is not taken for a classmate.
# They are names, and are not translated: a student must find theirs on a screen that is in another language.
_TRAITS = ("Bold", "Bright", "Calm", "Daring", "Eager", "Grand", "Keen", "Merry", "Noble", "Sunny", "Swift", "Wise")


def aliases(event: AnyEvent) -> dict[str, Person]:
    """By `whose`, dealt by lot. No face comes twice until every face has come once."""
    rng, ledger = Random(f"{event.began.seed}:aliases"), event.ledger
    players = sorted(entry.who.player for entry in ledger.entrants())
    rng.shuffle(players)
    faces, traits = rng.sample(AVATARS, len(AVATARS)), rng.sample(_TRAITS, len(_TRAITS))
    found: dict[str, Person] = {}
    for number, player in enumerate(players):
        lap, face = divmod(number, len(faces))
        name = f"{traits[(face + lap) % len(traits)]} {faces[face].title()}"
        name += f" {lap // len(traits) + 1}" * (lap >= len(traits))
        found.setdefault(ledger.whose(player), Person("", name, faces[face], (face + lap) % len(COLOURS)))
    return found
