"""What a game says of itself to players, to hosts and in the records. None of it changes how a match goes."""

from dataclasses import dataclass
from typing import Literal

from .show import Step
from .words import t

# On a cabinet in the lobby; in Practice only; in a party only; or in lessons and the full list of games.
Offered = Literal["cabinet", "alone", "party", "lesson"]
TurnName = Literal["round", "turn", "question"]


@dataclass(frozen=True, kw_only=True)
class About:
    title: str
    card: tuple[str, ...]  # The game explained in a few sentences.
    how_to: tuple[Step, ...] = ()  # The same in pictures, for a party.
    unit: str = "point"  # What a score counts. It is a key for `plural`, and so is no phrase.
    turn_name: TurnName = "round"
    team_names: tuple[str, ...] = ()
    closing: str = t("The timer runs out now, for anyone who has not moved.")  # What CLOSE ROUND costs.

    offered: Offered = "cabinet"
    order: int = 100  # Its place among the games. Equals go by title.
    cabinet: str = ""  # The game of which it is another way to play. They are offered together.
    practice_bots: tuple[str, ...] = ()  # By name, who Practice seats. By default, just enough to start.
    typed: bool = True  # Whether prompts are enough to play it, as they are for all but painting.

    rated: bool = True
    boards_in_replays: bool = True  # A replay then needs no scene, and outlasts its game.
