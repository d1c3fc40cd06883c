"""The stock book with the games that a house changes replaced."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from rulebook.book.book import Book, House
from rulebook.book.digests import GameDigest, compute_digest
from rulebook.game.loaded_game import LoadedGame


class HouseBook(Book):
    """`changed_games` and `house_digests` hold only the games that `house` changes, by id."""

    def __init__(
        self,
        stock: Book,
        house: House,
        changed_games: Mapping[str, LoadedGame],
        house_digests: Mapping[str, str],
    ) -> None:
        self.registry = stock.registry
        self.games = MappingProxyType({**stock.games, **changed_games})
        self.house = house
        self._stock = stock
        self._house_digests = house_digests
        self._books_without_house: dict[frozenset[str], Book] = {}

    @property
    def digest(self) -> str:
        if not self._house_digests:
            return self._stock.digest
        assert self.house
        house_digest = compute_digest([self.house.name, sorted(self._house_digests.items())])
        return f"{self._stock.digest}+{house_digest}"

    def get_game_digest(self, game_id: str) -> GameDigest:
        stock_digest = self._stock.get_game_digest(game_id).stock
        return GameDigest(stock_digest, self._house_digests.get(game_id, ""))

    def remove_house(self, game_ids: Iterable[str]) -> Book:
        retained_ids = frozenset(self._house_digests.keys() - set(game_ids))
        if len(retained_ids) == len(self._house_digests):
            return self
        if not retained_ids:
            return self._stock
        # Cached, because views use a book's identity as a cache key.
        if retained_ids not in self._books_without_house:
            assert self.house
            self._books_without_house[retained_ids] = HouseBook(
                self._stock,
                self.house,
                {game_id: self.games[game_id] for game_id in retained_ids},
                {game_id: self._house_digests[game_id] for game_id in retained_ids},
            )
        return self._books_without_house[retained_ids]
