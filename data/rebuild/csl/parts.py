"""Draws the parts of a CSL record from a language's stock."""

import random
import re
from collections.abc import Mapping
from itertools import takewhile

from anyascii import anyascii

from data.rebuild.csl.words import words
from data.rebuild.enrichment import Record
from refcrf.training.recipe.stock import Stock

_UNSPACED = ("zh", "ja")


class Parts:
    def __init__(self, language: str, stocks: Mapping[str, Stock], chance: random.Random) -> None:
        self.language, self.stocks, self.chance = language, stocks, chance

    def _may(self, share: float) -> bool:
        return self.chance.random() < share

    def _some(self, share: float, fields: Record) -> Record:
        return fields if self._may(share) else {}

    def _entry(self, *names: str) -> str:
        """From the first of the lists that the language has, or else that English has."""
        stocks = (self.stocks[code] for code in (self.language, "en") if code in self.stocks)
        lists = (stock.lists[name] for stock in stocks for name in names if stock.lists.get(name))
        return self.chance.choice(next(lists, [""]))

    def _word(self, name: str) -> str:
        """One of words.toml's, in which # stands for a digit."""
        listed = words().get(self.language, {}).get(name) or words()["any"][name]
        entry = self.chance.choice(listed.split("|"))
        return re.sub("#", lambda _: self.chance.choice("123456789"), entry)

    def _number(self, *limits: int) -> int:
        return self.chance.randint(1, self.chance.choice(limits))

    def _person(self) -> dict[str, str]:
        given, names = self._entry("forename"), self._entry("surname").split()
        particle = " ".join(takewhile(str.islower, names[:-1]))
        family = " ".join(names[len(particle.split()) :])
        if self.language in _UNSPACED:
            return {"family": family, "given": given}
        second = self._entry("forename")
        forms = (given, given, given, given, f"{given} {second[0]}.", f"{given} {second}")
        given = self.chance.choice((*forms, f"{given[0]}.", f"{given[0]}. {second[0]}."))
        if self.language in ("es", "pt") and self._may(0.25):
            family += " " + self._entry("surname").split()[-1]
        person = {"family": family, "given": given}
        if particle or self._may({"nl": 0.25, "ru": 0}.get(self.language, 0.03)):
            kind = self.chance.choice(("non-dropping-particle", "dropping-particle"))
            person[kind] = particle or self._word("particle")
        if self.language == "en" and self._may(0.015):
            person["suffix"] = self.chance.choice(("Jr.", "Jr.", "Sr.", "III"))
        return person

    def _persons(self) -> list[dict[str, str]]:
        count = self.chance.choices((1, 2, 3, 4, 5, 8), (58, 23, 10, 4, 3, 2))[0]
        return [self._person() for _ in range(count)]

    def _authors(self, bodies: float) -> list[dict[str, str]]:
        return [{"literal": self._entry("body")}] if self._may(bodies) else self._persons()

    def _title(self, name: str) -> str:
        title = self._entry(name)
        if self._may(0.12) and len(title) < 50 and title[-1].isalnum():
            joint = "：" if self.language in _UNSPACED else self.chance.choice((": ", ". "))
            title += joint + self._entry("subtitle", name)
        return title

    def _day(self, year: int, parts: int = 3) -> Record:
        return {"date-parts": [[year, self._number(12), self._number(28)][:parts]]}

    def _pages(self) -> str:
        first = self._number(60, 300, 300, 700, 1800)
        return str(first) if self._may(0.06) else f"{first}-{first + self._number(12, 40)}"

    def _link(self, kind: str) -> Record:
        slugs = re.findall("[a-z]{3,}", anyascii(self._entry("article")).lower()) or ["text"]
        site, path = self.chance.choice(slugs), self.chance.choice("-_/").join(slugs[:4])
        if kind != "webpage" and self._may(0.6 if kind in ("article-journal", "dataset") else 0.15):
            return {"DOI": f"10.{self._number(9000) + 999}/{site[:6]}.{self._number(99, 999999)}"}
        end = self.chance.choice(("", "/", ".pdf", ".html", f"?id={self._number(9999)}"))
        address = f"{self._word('scheme')}{site}.{self._word('domain')}/{path}{end}"
        return {"URL": address} | self._some(0.7, {"accessed": self._day(2005 + self._number(20))})

    def _imprint(self, *publishers: str) -> Record:
        return {"publisher": self._entry(*publishers), "publisher-place": self._entry("place")}
