"""The most that the server takes in each field and file, so that the host's page can keep within it."""

from msgspec import Struct

from ...archive.classes import LONGEST_CLASS_NAME
from ...decks import lists
from ...engine.text import LONGEST_REAL_NAME
from ...lessons import plan, plan_file, roster_file
from ...quiz import checks, packs, pictures, reading


class FormLimits(Struct, frozen=True):
    real_name: int = LONGEST_REAL_NAME
    class_name: int = LONGEST_CLASS_NAME
    roster_bytes: int = roster_file.MOST_BYTES
    lesson_title: int = plan.LONGEST_TITLE
    lesson_about: int = plan.LONGEST_ABOUT
    part_label: int = plan.LONGEST_LABEL
    treatment_name: int = plan.LONGEST_TREATMENT
    pairings: int = plan.MOST_PAIRINGS
    lesson_bytes: int = plan_file.MOST_BYTES
    pack_title: int = packs.LONGEST_PACK_NAME
    question: int = checks.LONGEST_QUESTION  # And its explanation.
    choice: int = checks.LONGEST_CHOICE
    answers: int = checks.MOST_ANSWERS
    pack_bytes: int = reading.MOST_BYTES
    picture_bytes: int = pictures.MOST_BYTES
    list_bytes: int = lists.MOST_BYTES
