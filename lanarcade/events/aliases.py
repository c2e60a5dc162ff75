"""Who stands for each student on the podium of an anonymous lesson."""

from random import Random

from ..engine.words import joined, tc
from ..protocol.person import AVATARS, COLOURS, Person
from .event import AnyEvent

# None is in the nicknames that clients suggest, so an alias is not taken for a classmate.
_TRAITS = (
    tc("alias", "Bold"),
    tc("alias", "Bright"),
    tc("alias", "Calm"),
    tc("alias", "Daring"),
    tc("alias", "Eager"),
    tc("alias", "Grand"),
    tc("alias", "Keen"),
    tc("alias", "Merry"),
    tc("alias", "Noble"),
    tc("alias", "Sunny"),
    tc("alias", "Swift"),
    tc("alias", "Wise"),
)
_ANIMALS = {
    "cat": tc("alias", "Cat"),
    "fox": tc("alias", "Fox"),
    "frog": tc("alias", "Frog"),
    "panda": tc("alias", "Panda"),
    "owl": tc("alias", "Owl"),
    "pig": tc("alias", "Pig"),
    "bunny": tc("alias", "Bunny"),
    "bear": tc("alias", "Bear"),
    "ghost": tc("alias", "Ghost"),
    "alien": tc("alias", "Alien"),
    "dino": tc("alias", "Dino"),
    "penguin": tc("alias", "Penguin"),
}


def aliases(event: AnyEvent) -> dict[str, Person]:
    """By `whose`, dealt by lot. No face comes twice until every face has come once."""
    rng, ledger = Random(f"{event.began.seed}:aliases"), event.ledger
    players = sorted(entry.who.player for entry in ledger.entrants())
    rng.shuffle(players)
    faces, traits = rng.sample(AVATARS, len(AVATARS)), rng.sample(_TRAITS, len(_TRAITS))
    found: dict[str, Person] = {}
    for number, player in enumerate(players):
        lap, face = divmod(number, len(faces))
        # Translators: An alias, as "Bold Fox". Any trait goes with any animal, so give all the animals one gender.
        name = tc("alias", "{trait} {animal}", trait=traits[(face + lap) % len(traits)], animal=_ANIMALS[faces[face]])
        name = joined(" ", [name, lap // len(traits) + 1]) if lap >= len(traits) else name
        found.setdefault(ledger.whose(player), Person("", name, faces[face], (face + lap) % len(COLOURS)))
    return found
