"""What a worker answers, as a line of JSON. A request is a line too: its time limit, and what is asked."""

from typing import Generic, TypeVar

from msgspec import Struct

# The name that a single file is compiled under, so that its lines are easy to find in a traceback.
OWN_CODE = "<own>"

ValueT = TypeVar("ValueT")


class WorkerAnswer(Struct, Generic[ValueT]):
    """A value, or the cause of a fault and where it lies."""

    value: ValueT | None = None
    cause: str = ""
    line: int | None = None
    file: str = OWN_CODE


def is_own(file: str, package: str) -> bool:
    """Whether a frame is in the person's file, or in their package if the code came as one."""
    return package in file.replace("\\", "/").removesuffix(".py").split("/") if package else file == OWN_CODE
