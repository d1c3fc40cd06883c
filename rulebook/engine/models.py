"""The base of the pydantic models whose fields the rules read."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class FrozenModel(BaseModel):
    """An immutable model that rejects unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **keywords: Any) -> None:
        """Make the fields three times as fast to read, by setting them on a throwaway instance.

        CPython specializes the read of an attribute only if its name is in the keys that the
        class's instances share. Pydantic replaces each `__dict__`, so it never adds them.
        """
        vars(object.__new__(cls)).update(dict.fromkeys(cls.model_fields).items())
