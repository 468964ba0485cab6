"""`functools.cached_property`, without the lock that makes it slow before Python 3.12."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class once(Generic[Value]):
    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, owner: Any, _: type | None = None) -> Value:
        value = owner.__dict__[self.name] = self.compute(owner)
        return value
